package dev.kubesim.engine.apiserver.kinds.network;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.View;
import java.util.List;
import java.util.stream.Stream;

/** What a Service's type implies about the rest of its spec. */
record ServiceSpec(JsonObject json) implements View {
    boolean isExternalName() {
        return json.string("type").equals("ExternalName");
    }

    boolean isLoadBalancer() {
        return json.string("type").equals("LoadBalancer");
    }

    boolean hasNodePorts() {
        return isLoadBalancer() || json.string("type").equals("NodePort");
    }

    boolean allocatesNodePorts() {
        return hasNodePorts() && (!isLoadBalancer() || json.bool("allocateLoadBalancerNodePorts", true));
    }

    boolean needsHealthCheckPort() {
        return isLoadBalancer() && json.string("externalTrafficPolicy").equals("Local");
    }

    boolean isExternallyAccessible() {
        return hasNodePorts()
                || (json.string("type").equals("ClusterIP")
                        && !json.array("externalIPs").isEmpty());
    }

    String clusterIp() {
        return json.string("clusterIP");
    }

    boolean isHeadless() {
        return clusterIp().equals("None");
    }

    /** The ports that it holds on every node, that for health checks included. */
    List<Integer> nodePorts() {
        return Stream.concat(
                        json.objects("ports").stream().map(port -> port.integer("nodePort")),
                        Stream.of(json.integer("healthCheckNodePort")))
                .filter(port -> port != 0)
                .toList();
    }
}
