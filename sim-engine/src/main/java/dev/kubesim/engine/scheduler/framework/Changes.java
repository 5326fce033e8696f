package dev.kubesim.engine.scheduler.framework;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Pod;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The kinds of change that make plugins want a waiting Pod tried again. */
public final class Changes {
    private Changes() {}

    /** A node has appeared, or this part of one has changed. */
    public static boolean ofNode(Change change, Function<Node, ?> part) {
        return change.kind().equals(Kinds.NODE)
                && !change.isDeletion()
                && change.changed(json -> part.apply(new Node(json)));
    }

    /** The node passes a test that it did not pass before. */
    public static boolean nodeNowPasses(Change change, Predicate<Node> test) {
        JsonObject before = change.before();
        return test.test(new Node(change.latest())) && (before == null || !test.test(new Node(before)));
    }

    /** A Pod has left its node, or given up the node for which it was nominated. */
    public static boolean podLeft(Change change) {
        return change.kind().equals(Kinds.POD)
                && !heldNode(change.before()).isEmpty()
                && !heldNode(change.before()).equals(heldNode(change.after()));
    }

    /** A Pod has come to a node or left it, or changed there in a way that scheduling counts. */
    public static boolean ofPlacedPod(Change change) {
        if (!change.kind().equals(Kinds.POD)) {
            return false;
        }
        JsonObject before = change.before();
        JsonObject after = change.after();
        return podLeft(change)
                || (after != null
                        && new Pod(after).isBound()
                        && (before == null || !PodInfo.countsTheSame(new Pod(before), new Pod(after))));
    }

    private static String heldNode(@Nullable JsonObject json) {
        if (json == null) {
            return "";
        }
        Pod pod = new Pod(json);
        if (pod.isFinished()) {
            return "";
        }
        return pod.isBound() ? pod.nodeName() : pod.nominatedNode();
    }
}
