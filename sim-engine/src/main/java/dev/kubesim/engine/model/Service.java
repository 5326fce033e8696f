package dev.kubesim.engine.model;

import java.util.List;
import java.util.OptionalInt;

/** A Service. */
public record Service(JsonObject json) implements KubeObject {
    public static final Kind<Service> KIND = Kinds.SERVICE.as(Service::new);

    /** One of its ports. */
    public record Port(JsonObject json) implements View {
        public String name() {
            return json.string("name");
        }

        public String protocol() {
            return json.string("protocol", "TCP");
        }

        public int port() {
            return json.integer("port");
        }

        public int nodePort() {
            return json.integer("nodePort");
        }

        /** The port on this Pod; empty if the target is a name that none of its containers has. */
        public OptionalInt targetOn(Pod pod) {
            if (!(json.get("targetPort") instanceof JsonString target)) {
                return OptionalInt.of(json.integer("targetPort", port()));
            }
            return pod.lastingContainers().stream()
                    .flatMap(container -> container.ports().stream())
                    .filter(port -> port.string("name").equals(target.value())
                            && port.string("protocol").equals(protocol()))
                    .mapToInt(port -> port.integer("containerPort"))
                    .findFirst();
        }
    }

    public ServiceSpec serviceSpec() {
        return new ServiceSpec(spec());
    }

    public String type() {
        return serviceSpec().type();
    }

    public String clusterIp() {
        return serviceSpec().clusterIp();
    }

    public boolean isHeadless() {
        return serviceSpec().isHeadless();
    }

    public boolean isExternalName() {
        return serviceSpec().isExternalName();
    }

    public boolean hasClusterIp() {
        return !isHeadless() && !clusterIp().isEmpty();
    }

    /** Whether controllers keep its endpoints. Otherwise they are whatever someone writes. */
    public boolean selectsPods() {
        return !isExternalName() && !spec().object("selector").isEmpty();
    }

    public LabelSelector selector() {
        return selectsPods() ? LabelSelector.fromLabels(spec().object("selector")) : LabelSelector.NOTHING;
    }

    public boolean publishesNotReadyAddresses() {
        return spec().bool("publishNotReadyAddresses");
    }

    public List<Port> ports() {
        return spec().array("ports").view(Port::new);
    }

    public List<String> loadBalancerIps() {
        return status().object("loadBalancer").objects("ingress").stream()
                .map(ingress -> ingress.string("ip"))
                .filter(ip -> !ip.isEmpty())
                .toList();
    }
}
