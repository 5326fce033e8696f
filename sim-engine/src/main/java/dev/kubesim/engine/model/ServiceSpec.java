package dev.kubesim.engine.model;

import java.util.List;
import java.util.stream.Stream;

/** What a Service's type implies about the rest of its spec. */
public record ServiceSpec(JsonObject json) implements View {
    public String type() {
        return json.string("type");
    }

    public boolean isExternalName() {
        return type().equals("ExternalName");
    }

    public boolean isLoadBalancer() {
        return type().equals("LoadBalancer");
    }

    public boolean hasNodePorts() {
        return isLoadBalancer() || type().equals("NodePort");
    }

    public boolean allocatesNodePorts() {
        return hasNodePorts() && (!isLoadBalancer() || json.bool("allocateLoadBalancerNodePorts", true));
    }

    public boolean needsHealthCheckPort() {
        return isLoadBalancer() && json.string("externalTrafficPolicy").equals("Local");
    }

    public boolean isExternallyAccessible() {
        return hasNodePorts()
                || (type().equals("ClusterIP") && !json.array("externalIPs").isEmpty());
    }

    public String clusterIp() {
        return json.string("clusterIP");
    }

    public boolean isHeadless() {
        return clusterIp().equals("None");
    }

    /** The ports that it holds on every node, that for health checks included. */
    public List<Integer> nodePorts() {
        return Stream.concat(
                        json.objects("ports").stream().map(port -> port.integer("nodePort")),
                        Stream.of(json.integer("healthCheckNodePort")))
                .filter(port -> port != 0)
                .toList();
    }
}
