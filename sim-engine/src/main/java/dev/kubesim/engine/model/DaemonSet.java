package dev.kubesim.engine.model;

/** A DaemonSet. */
public record DaemonSet(JsonObject json) implements Workload {
    public static final Kind<DaemonSet> KIND = Kinds.DAEMON_SET.as(DaemonSet::new);

    public boolean isRolling() {
        return !spec().object("updateStrategy").string("type").equals("OnDelete");
    }

    public int maxSurge(int nodes) {
        return isRolling() ? bound("maxSurge").roundedUp(nodes) : 0;
    }

    /** Unlike a Deployment's, this rounds up. */
    public int maxUnavailable(int nodes) {
        int unavailable = bound("maxUnavailable").roundedUp(nodes);
        return unavailable == 0 && maxSurge(nodes) == 0 ? 1 : unavailable;
    }

    private IntOrPercent bound(String name) {
        return new IntOrPercent(spec().at("updateStrategy", "rollingUpdate").get(name));
    }
}
