package dev.kubesim.engine.cluster;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.rest.KubeApiServer;
import dev.kubesim.engine.controller.ControllerManager;
import dev.kubesim.engine.devices.Devices;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.SimulationEvent;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.scheduler.Explanation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An API server with the scheduler and the device controllers, and nothing else: no kubelet, so Pods never start. */
public final class SchedulingBench {
    private Kernel kernel;
    private KubeApiServer server;
    private Scheduling scheduling;
    private final List<SimulationEvent> events = new ArrayList<>();

    public SchedulingBench(long seed, FeatureGate... gates) {
        wire(Kernel.start(Settings.withSeed(seed)
                .withFeatureGates(
                        Maps.toMap(Stream.of(gates).map(FeatureGate::key).toList(), gate -> true))));
        server.bootstrap();
        create("{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}");
    }

    private void wire(Kernel started) {
        kernel = started;
        server = new KubeApiServer(kernel);
        scheduling = new Scheduling(kernel, server, new ControllerManager(kernel, server));
        kernel.finishWiring();
    }

    public static JsonObject yaml(String text) {
        return YamlText.parse(text).asObject();
    }

    public Api api() {
        return clientOf(Component.controller("test-controller"));
    }

    public Api clientOf(Component component) {
        return server.client(component);
    }

    public Kernel kernel() {
        return kernel;
    }

    public Devices devices() {
        return scheduling.devices();
    }

    public void create(String documents) {
        YamlText.parseAll(documents).forEach(document -> create(document.asObject()));
    }

    public Resource create(JsonObject object) {
        Kind<Resource> kind = server.store()
                .kindOf(object.string("apiVersion"), object.string("kind"))
                .orElseThrow();
        return api().create(
                        kind,
                        kind.isNamespaced()
                                ? object.update("metadata", metadata -> metadata.withDefault("namespace", "default"))
                                : object);
    }

    /** Nodes node-1, node-2, ... with 4 CPUs and 8Gi each. */
    public SchedulingBench withNodes(int count) {
        IntStream.rangeClosed(1, count)
                .forEach(index -> addNode(
                        "node-" + index, JsonObject.EMPTY, JsonObject.EMPTY, yaml("{cpu: 4, memory: 8Gi, pods: 110}")));
        return this;
    }

    public void addNode(String name, JsonObject labels, JsonObject spec, JsonObject allocatable) {
        Resource node = create(Kinds.NODE
                .newObject(JsonObject.of("name", name, "labels", labels.with("kubernetes.io/hostname", name)))
                .with("status", JsonObject.of("allocatable", allocatable, "capacity", allocatable)));
        // Admission has tainted it as not ready, and no node controller runs here.
        api().update(Kinds.NODE, node.json().with("spec", spec));
    }

    /** A Pod with one container, whose spec is completed by these fields. */
    public Pod addPod(String name, String requests, String spec) {
        JsonObject container = JsonObject.of(
                "name",
                "app",
                "image",
                "nginx:1.27",
                "resources",
                JsonObject.of("requests", yaml("{" + requests + "}")));
        return new Pod(create(Kinds.POD
                        .newObject(new ObjectKey("default", name))
                        .with("spec", yaml("{" + spec + "}").with("containers", List.of(container))))
                .json());
    }

    public <T extends KubeObject> T get(Kind<T> kind, String name) {
        return api().find(kind, new ObjectKey(kind.isNamespaced() ? "default" : "", name))
                .orElseThrow();
    }

    public void change(Kind<?> kind, String name, UnaryOperator<JsonObject> change) {
        api().update(kind, change.apply(get(kind, name).json()));
    }

    public Pod pod(String name) {
        return get(Kinds.POD, name);
    }

    public void removePod(String name) {
        api().delete(Kinds.POD, pod(name), JsonObject.of("gracePeriodSeconds", 0));
    }

    /** The message of its PodScheduled condition. */
    public String whyPending(String name) {
        return pod(name).condition("PodScheduled").map(Condition::message).orElse("");
    }

    public Explanation explain(Pod pod) {
        return scheduling.scheduler().explain(pod);
    }

    /** As "Reason: message". */
    public List<String> eventsAbout(String name) {
        return api().list(Kinds.EVENT).stream()
                .map(Resource::json)
                .filter(event -> event.object("involvedObject").string("name").equals(name))
                .map(event -> event.string("reason") + ": " + event.string("message"))
                .toList();
    }

    public List<SimulationEvent> attempts(String pod) {
        return events.stream()
                .filter(event -> event.type() == EventType.SCHEDULING
                        && requireNonNull(event.object()).name().equals(pod))
                .toList();
    }

    /** Lets time pass, then checks the invariants. */
    public void run(long seconds) {
        long end = kernel.now() + seconds * 1000;
        while (kernel.timeline().nextDueMillis() <= end) {
            kernel.timeline().fireNext();
        }
        kernel.timeline().skipTo(end);
        events.addAll(kernel.feed().drain());
        List<String> violations = new ArrayList<>();
        scheduling.invariants().forEach(invariant -> invariant.check(violations::add));
        assertThat(violations).isEmpty();
    }

    /** The same, and then goes on from a snapshot, so that every test also tests what a restore rebuilds. */
    public void settle(long seconds) {
        run(seconds);
        String digest = kernel.digest();
        wire(Kernel.restore(kernel.snapshot()));
        assertThat(kernel.digest()).isEqualTo(digest);
    }
}
