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

    /** A volume that the kubelet cannot even tell the type of. */
    static Blocked unprocessed(String volume, String cause) {
        return mount("Unable to attach or mount volumes: unmounted volumes=[" + volume
                + "], unattached volumes=[], failed to process volumes=[" + volume + "]: " + cause);
    }

    static Blocked setUp(String volume, String cause) {
        return mount("MountVolume.SetUp failed for volume \"" + volume + "\" : " + cause);
    }

    Obstacle obstacle() {
        return obstacle;
    }
}
