package dev.kubesim.engine.model;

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

    public List<JsonObject> containerStatuses() {
        return status().objects("containerStatuses");
    }

    public List<JsonObject> initContainerStatuses() {
        return status().objects("initContainerStatuses");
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
