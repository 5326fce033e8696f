package dev.kubesim.engine.model;

import com.google.common.primitives.Ints;
import java.util.List;

/** A StatefulSet. */
public record StatefulSet(JsonObject json) implements Replicated {
    public static final Kind<StatefulSet> KIND = Kinds.STATEFUL_SET.as(StatefulSet::new);

    public int firstOrdinal() {
        return spec().object("ordinals").integer("start");
    }

    public boolean wantsOrdinal(int ordinal) {
        return ordinal >= firstOrdinal() && ordinal - firstOrdinal() < replicas();
    }

    public boolean isOrdered() {
        return !spec().string("podManagementPolicy").equals("Parallel");
    }

    public boolean isRolling() {
        return !spec().object("updateStrategy").string("type").equals("OnDelete");
    }

    public int partition() {
        return spec().at("updateStrategy", "rollingUpdate").integer("partition");
    }

    public List<PersistentVolumeClaim> claimTemplates() {
        return spec().array("volumeClaimTemplates").view(PersistentVolumeClaim::new);
    }

    public String podName(int ordinal) {
        return name() + "-" + ordinal;
    }

    /** The ordinal in the name of one of its Pods, or -1 for any other name. */
    public int ordinalOf(String podName) {
        Integer ordinal = Ints.tryParse(podName.substring(podName.lastIndexOf('-') + 1));
        return ordinal != null && podName.equals(podName(ordinal)) ? ordinal : -1;
    }
}
