package dev.kubesim.benchmarks;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.SimulationEvent;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What a typical lab costs to make, store, wake, ask and leave running. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 5)
@Measurement(iterations = 5, time = 2)
public class LabBenchmark {
    private final Simulation lab = Workloads.typicalLab();
    private final byte[] snapshot = lab.snapshotBytes();

    @Benchmark
    public int startStoreAndGetNodes() {
        Simulation started = Simulation.start(Settings.withSeed(1));
        return started.snapshotBytes().length
                + Workloads.run(started, "kubectl get nodes").length();
    }

    @Benchmark
    public byte[] snapshot() {
        return lab.snapshotBytes();
    }

    @Benchmark
    public Simulation restore() {
        return Simulation.restore(snapshot);
    }

    @Benchmark
    public Simulation fork() {
        return lab.fork();
    }

    @Benchmark
    public String getPods() {
        return Workloads.run(lab, "kubectl get pods");
    }

    @Benchmark
    public List<SimulationEvent> quietDay() {
        lab.advance(Duration.ofDays(1));
        return lab.drainEvents();
    }
}
