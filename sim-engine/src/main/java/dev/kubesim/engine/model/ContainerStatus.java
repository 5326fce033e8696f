package dev.kubesim.engine.model;

/** What the kubelet last reported of one container: ordinary, init or ephemeral. */
public record ContainerStatus(JsonObject json) implements View {
    /** Of a container that nothing has been reported of. */
    public static final ContainerStatus NONE = new ContainerStatus(JsonObject.EMPTY);

    public boolean isReported() {
        return !json.isEmpty();
    }

    public String name() {
        return json.string("name");
    }

    /** "" until it has first been created. */
    public String containerId() {
        return json.string("containerID");
    }

    public String imageId() {
        return json.string("imageID");
    }

    public boolean isReady() {
        return json.bool("ready");
    }

    public boolean isStarted() {
        return json.bool("started");
    }

    public int restartCount() {
        return json.integer("restartCount");
    }

    public ContainerState state() {
        return new ContainerState(json.object("state"));
    }

    public ContainerState lastState() {
        return new ContainerState(json.object("lastState"));
    }

    /** The requests that it runs with, which differ from its spec's during a resize. */
    public JsonObject requests() {
        return json.object("resources").object("requests");
    }

    /** The requests that the kubelet has set aside for it. */
    public JsonObject allocatedResources() {
        return json.object("allocatedResources");
    }
}
