package dev.kubesim.engine.node.kubelet;

/** A step that cannot be taken now. */
final class Blocked extends Exception {
    private final transient Obstacle obstacle;

    Blocked(String reason, String message) {
        super(message, null, false, false);
        obstacle = new Obstacle(reason, message);
    }

    static Blocked configuration(String message) {
        return new Blocked("CreateContainerConfigError", message);
    }

    static Blocked mount(String message) {
        return new Blocked("FailedMount", message);
    }

    Obstacle obstacle() {
        return obstacle;
    }
}
