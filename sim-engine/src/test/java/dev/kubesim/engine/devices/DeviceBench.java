package dev.kubesim.engine.devices;

import static dev.kubesim.engine.cluster.SchedulingBench.yaml;

import com.google.common.collect.Lists;
import dev.kubesim.engine.cluster.SchedulingBench;
import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.ResourceClaim;
import dev.kubesim.engine.model.ResourceSlice;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Two nodes and the class "any", with short ways to write slices, claims and their Pods. */
final class DeviceBench {
    final SchedulingBench cluster;

    DeviceBench(FeatureGate... gates) {
        cluster = new SchedulingBench(1, gates).withNodes(2);
        cluster.create("{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: any}, spec: {}}");
    }

    /** A complete pool on node-1. */
    void slice(String name, String devices) {
        slice(name, "nodeName: node-1, pool: {name: " + name + ", generation: 1, resourceSliceCount: 1}", devices);
    }

    void slice(String name, String spec, String devices) {
        cluster.create(ResourceSlice.KIND
                .newObject(ObjectKey.clusterScoped(name))
                .with("spec", yaml("{driver: a.example, " + spec + ", devices: [" + devices + "]}")));
    }

    static String plainDevices(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> "{name: d" + index + "}")
                .collect(Collectors.joining(", "));
    }

    /** A claim with one request of the class "any", and a Pod of the same name. */
    void use(String name, String exactly) {
        useDevices(name, "requests: [{name: r, exactly: {deviceClassName: any, " + exactly + "}}]");
    }

    void useDevices(String name, String devices) {
        cluster.create(ResourceClaim.KIND
                .newObject(new ObjectKey("default", name))
                .with("spec", yaml("devices: {" + devices + "}")));
        cluster.addPod(name, "", "resourceClaims: [{name: c, resourceClaimName: " + name + "}]");
        cluster.settle(1);
    }

    ResourceClaim claim(String name) {
        return cluster.get(ResourceClaim.KIND, name);
    }

    List<String> devicesOf(String claim) {
        return Lists.transform(
                claim(claim).holdings(), holding -> holding.device().device());
    }

    /** Why node-1 refuses the Pod. */
    String refusal(String pod) {
        return cluster.explain(cluster.pod(pod)).refusals().get(0).detail();
    }
}
