package dev.kubesim.benchmarks;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.rest.KubeApiServer;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Timestamps;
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

/** The write path by itself: decoding, defaults, admission, validation, field tracking and the store, with no controllers. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 1)
public class WriteBenchmark {
    private static final ObjectKey LEASE = new ObjectKey("kube-node-lease", "node-1");

    private final Api api = kubeletOfNewServer();
    private final Pod running = Workloads.typicalLab().store().list(Kinds.POD).get(0);
    private final JsonObject template = Kinds.POD
            .newObject(JsonObject.of("generateName", "web-", "namespace", "default", "labels", running.labels()))
            .with("spec", running.spec().without("nodeName"));
    private final Pod pod = api.create(Kinds.POD, template);
    private final List<JsonObject> statuses = List.of(
            running.status(),
            running.status()
                    .with("phase", "Pending")
                    .updateEach("containerStatuses", status -> status.with("ready", false)));
    private Resource lease = api.create(Kinds.LEASE, Kinds.LEASE.newObject(LEASE));
    private int writes;

    private static Api kubeletOfNewServer() {
        KubeApiServer server = new KubeApiServer(Kernel.start(Settings.withSeed(1)));
        server.bootstrap();
        Api api = server.client(Component.kubelet("node-1"));
        api.create(Kinds.SERVICE_ACCOUNT, Kinds.SERVICE_ACCOUNT.newObject(new ObjectKey("default", "default")));
        return api;
    }

    @Benchmark
    public Pod createAndDeletePod() {
        Pod created = api.create(Kinds.POD, template);
        api.delete(Kinds.POD, created);
        return created;
    }

    @Benchmark
    public Pod updatePodStatus() {
        return api.updateStatus(Kinds.POD, pod, statuses.get(writes++ & 1));
    }

    @Benchmark
    public Resource renewLease() {
        String time = Timestamps.formatMicro(10_000L * writes++);
        lease = api.update(Kinds.LEASE, lease.json().update("spec", spec -> spec.with("renewTime", time)));
        return lease;
    }
}
