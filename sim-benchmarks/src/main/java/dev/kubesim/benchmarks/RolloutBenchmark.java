package dev.kubesim.benchmarks;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.kernel.Settings;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A Deployment brought up and then rolled, with 50 Pods to a node. The JIT compiler needs a long time for this code. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 6, time = 10)
@Measurement(iterations = 5, time = 5)
public class RolloutBenchmark {
    private static final int PODS_PER_NODE = 50;

    @Param("1000")
    public int pods;

    @Benchmark
    public Simulation upAndRoll() {
        Simulation lab = Simulation.start(
                Settings.withSeed(1).withNodes(Math.max(1, pods / PODS_PER_NODE), Settings.NodeSize.DEFAULT));
        Workloads.run(
                lab,
                "kubectl create deployment web --image=nginx:1.27 --replicas=" + pods + " && " + Workloads.ROLLED_OUT);
        Workloads.run(lab, "kubectl set image deployment/web nginx=nginx:1.28 && " + Workloads.ROLLED_OUT);
        return lab;
    }
}
