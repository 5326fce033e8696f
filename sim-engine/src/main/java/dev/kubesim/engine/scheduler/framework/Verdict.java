package dev.kubesim.engine.scheduler.framework;

import java.util.List;
import java.util.function.Supplier;

/**
 * What a filter says of a node.
 *
 * @param reasons Kubernetes' words, which the "0/3 nodes are available" message counts
 * @param detail the same with names and numbers; ask for it before the cluster changes
 */
public record Verdict(Code code, List<String> reasons, Supplier<String> detail) {
    public static final Verdict FITS = new Verdict(Code.FITS, List.of(), () -> "");

    /** Whether the Pod fits and, if not, whether preemption could help. */
    public enum Code {
        FITS,
        UNSCHEDULABLE,
        UNRESOLVABLE,
        /** The filter could not decide, which ends the attempt. */
        ERROR
    }

    /** Evicting other Pods might change this. */
    public static Verdict unschedulable(String reason, Supplier<String> detail) {
        return new Verdict(Code.UNSCHEDULABLE, List.of(reason), detail);
    }

    /** Evicting other Pods cannot change this, so preemption skips the node. */
    public static Verdict unresolvable(String reason, Supplier<String> detail) {
        return new Verdict(Code.UNRESOLVABLE, List.of(reason), detail);
    }

    public static Verdict error(String message) {
        return new Verdict(Code.ERROR, List.of(message), () -> message);
    }

    public boolean fits() {
        return code == Code.FITS;
    }
}
