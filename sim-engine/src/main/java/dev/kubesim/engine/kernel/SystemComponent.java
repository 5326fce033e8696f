package dev.kubesim.engine.kernel;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A part of the cluster's own machinery, which can be down. */
public sealed interface SystemComponent {
    /** The controller that gives each namespace its default ServiceAccount, which admission waits for. */
    SystemComponent SERVICE_ACCOUNTS = new Controller("service-account-controller");

    /** As faults, the overview and stored state name it. */
    String id();

    enum Server implements SystemComponent {
        API_SERVER("apiserver"),
        SCHEDULER("scheduler"),
        CORE_DNS("coredns"),
        METRICS_SERVER("metrics-server"),
        REGISTRY("registry");

        private final String id;

        Server(String id) {
            this.id = id;
        }

        @Override
        public String id() {
            return id;
        }
    }

    /** One loop of the controller manager. */
    record Controller(String id) implements SystemComponent {}

    /** A server's id, or else a controller's. */
    static SystemComponent withId(String id) {
        for (Server server : Server.values()) {
            if (server.id().equals(id)) {
                return server;
            }
        }
        return new Controller(id);
    }

    /** The servers, and then the controllers of these names. */
    static List<SystemComponent> all(List<String> controllers) {
        return Stream.<SystemComponent>concat(
                        Arrays.stream(Server.values()), controllers.stream().map(Controller::new))
                .toList();
    }
}
