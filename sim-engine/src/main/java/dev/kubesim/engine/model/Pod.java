package dev.kubesim.engine.model;

import com.google.common.collect.Iterables;
import java.util.List;

/** A Pod. */
public record Pod(JsonObject json) implements KubeObject {
    public String nodeName() {
        return spec().string("nodeName");
    }

    public boolean isBound() {
        return !nodeName().isEmpty();
    }

    public String phase() {
        return status().string("phase");
    }

    public String ip() {
        return status().string("podIP");
    }

    public String restartPolicy() {
        return spec().string("restartPolicy");
    }

    public int priority() {
        return spec().integer("priority");
    }

    public boolean isReady() {
        return isConditionTrue("Ready");
    }

    public boolean isFinished() {
        String phase = phase();
        return phase.equals("Succeeded") || phase.equals("Failed");
    }

    /** Neither finished nor being deleted: what a controller counts as a replica. */
    public boolean isActive() {
        return !isFinished() && !isTerminating();
    }

    public List<Container> containers() {
        return spec().array("containers").view(Container::new);
    }

    public List<Container> initContainers() {
        return spec().array("initContainers").view(Container::new);
    }

    public List<Container> ephemeralContainers() {
        return spec().array("ephemeralContainers").view(Container::new);
    }

    public List<ContainerStatus> containerStatuses() {
        return status().array("containerStatuses").view(ContainerStatus::new);
    }

    public List<ContainerStatus> initContainerStatuses() {
        return status().array("initContainerStatuses").view(ContainerStatus::new);
    }

    public List<ContainerStatus> ephemeralContainerStatuses() {
        return status().array("ephemeralContainerStatuses").view(ContainerStatus::new);
    }

    /** Of the container of that name, whichever sort it is, or {@link ContainerStatus#NONE}. */
    public ContainerStatus containerStatus(String name) {
        for (ContainerStatus status :
                Iterables.concat(containerStatuses(), initContainerStatuses(), ephemeralContainerStatuses())) {
            if (status.name().equals(name)) {
                return status;
            }
        }
        return ContainerStatus.NONE;
    }

    public List<JsonObject> volumes() {
        return spec().objects("volumes");
    }

    public List<Toleration> tolerations() {
        return spec().array("tolerations").view(Toleration::new);
    }

    public boolean tolerates(Taint taint) {
        return tolerations().stream().anyMatch(toleration -> toleration.tolerates(taint));
    }
}
