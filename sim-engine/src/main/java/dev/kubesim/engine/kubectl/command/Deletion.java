package dev.kubesim.engine.kubectl.command;

import com.google.common.base.Ascii;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.Target;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** Deleting objects and waiting until they are gone, for the verbs that do so. */
public final class Deletion {
    public static final Flag CASCADE = Flag.text(
                    "cascade", "What becomes of dependents: background, foreground or orphan.")
            .byDefault("background")
            .bare("background");
    public static final Flag GRACE_PERIOD =
            Flag.number("grace-period", -1, "Seconds that a Pod gets to stop; negative for its own setting.");
    public static final Flag FORCE = Flag.bool("force", "Remove the object at once, without its grace period.");
    public static final Flag WAIT = Flag.bool("wait", "Wait until the objects are gone, finalizers and all.");
    public static final List<Flag> FLAGS = List.of(CASCADE, GRACE_PERIOD, Flags.TIMEOUT);

    private Deletion() {}

    /** The DeleteOptions that the flags ask for. */
    public static JsonObject options(Invocation invocation, long graceSeconds) {
        String cascade = invocation.text(CASCADE);
        String policy = switch (cascade) {
            case "background", "true" -> "Background";
            case "orphan", "false" -> "Orphan";
            case "foreground" -> "Foreground";
            default ->
                throw new BadInputException("invalid cascade value (" + cascade
                        + "). Must be \"background\", \"foreground\", or \"orphan\"");
        };
        if (cascade.equals("true") || cascade.equals("false")) {
            invocation.remark("warning: --cascade=" + cascade
                    + " is deprecated (boolean value) and can be replaced with --cascade=" + Ascii.toLowerCase(policy)
                    + ".");
        }
        return JsonObject.of("apiVersion", "v1", "kind", "DeleteOptions", "propagationPolicy", policy)
                .with("gracePeriodSeconds", graceSeconds < 0 ? null : graceSeconds)
                .with("dryRun", invocation.dryRun() == DryRun.SERVER ? List.of("All") : null);
    }

    /** Sends the request, unless this is a client's dry run, and gives what to wait for. */
    public static Target delete(Invocation invocation, Item item, JsonObject options) {
        if (invocation.dryRun() == DryRun.CLIENT) {
            return Target.of(item);
        }
        JsonObject answer = invocation
                .client()
                .send(invocation.client().request("DELETE", item.path()).withBody(options));
        String uid = answer.object(answer.string("kind").equals("Status") ? "details" : "metadata")
                .string("uid");
        return new Target(item.path(), item.type().resource(), item.reference(), item.printedName(), uid);
    }

    /** {@code pod "web" deleted from default namespace}. */
    public static String message(Invocation invocation, Item item, String operation) {
        return ObjectPrinter.typeOf(item.type().apiVersion(), item.type().name()) + " \"" + item.name() + "\" "
                + operation + (item.type().isNamespaced() ? " from " + item.namespace() + " namespace" : "")
                + invocation.dryRun().suffix();
    }

    /** The targets from the first that is still there, or that the step had no time for. Only that one is asked about, so a wake costs one request. */
    public static List<Target> remaining(Invocation invocation, List<Target> targets) {
        int gone = 0;
        while (gone < targets.size()
                && !(gone > 0 && invocation.stages().mustPause())
                && targets.get(gone).isGone(invocation.client())) {
            gone++;
        }
        return gone == 0 ? targets : List.copyOf(targets.subList(gone, targets.size()));
    }

    /** Waits in the given phase for a change to the target, or fails if --timeout has passed. */
    public static Step await(Invocation invocation, Target target, Object phase) {
        long deadline = invocation.deadline(Flags.TIMEOUT);
        if (invocation.stages().isPausing()) {
            return Step.proceed(phase);
        } else if (invocation.context().now() >= deadline) {
            throw new BadInputException("timed out waiting for the condition on " + target.reference());
        }
        return Step.await(Wait.topic(target.topic()).or(Wait.until(deadline)), phase);
    }
}
