package dev.kubesim.engine.program.helm.release;

import static dev.kubesim.engine.text.GoStrings.quote;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.helm.kube.ObjectWaiter;
import dev.kubesim.engine.program.helm.kube.ObjectWriter;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Strconv;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The flags of the commands that change a release. One that a command lacks reads as its default. */
public final class ReleaseFlags {
    public static final Flag WAIT = Flag.text("wait", "Wait for the objects to be ready: watcher, legacy or hookOnly.")
            .byDefault("hookOnly")
            .bare("watcher");
    public static final Flag TIMEOUT = Flag.duration("timeout", "5m0s", "How long each wait may last.");
    public static final Flag NO_HOOKS = Flag.bool("no-hooks", "Run no hooks.");
    public static final Flag DRY_RUN = Flag.text(
                    "dry-run", "Change nothing: none, client, or server to use the cluster.")
            .byDefault("none")
            .bare("unset");
    public static final Flag DESCRIPTION = Flag.text("description", "What the history says of this revision.");
    public static final Flag WAIT_FOR_JOBS = Flag.bool("wait-for-jobs", "With --wait, also wait for Jobs to end.");
    public static final Flag FORCE_REPLACE = Flag.bool("force-replace", "Replace objects instead of patching them.");
    public static final Flag FORCE = Flag.bool("force", "--force-replace").deprecated("use --force-replace instead");
    public static final Flag FORCE_CONFLICTS = Flag.bool("force-conflicts", "Take over the fields that others own.");
    public static final Flag SERVER_SIDE =
            Flag.bool("server-side", "Let the server apply the objects.").byDefault("true");
    public static final Flag SERVER_SIDE_AGAIN = Flag.text(
                    "server-side", "Let the server apply the objects: true, false, or auto to do as before.")
            .byDefault("auto");
    public static final Flag CLEANUP = Flag.bool("cleanup-on-fail", "On failure, delete the objects that are new.");
    public static final Flag HISTORY_MAX = Flag.number("history-max", 10, "How many revisions to keep; 0 keeps all.");
    public static final Flag REPLACE = Flag.bool("replace", "Take the name of a failed or uninstalled release.");
    public static final Flag HIDE_SECRET = Flag.bool("hide-secret", "With --dry-run, do not show Secrets.");
    public static final Flag HIDE_NOTES = Flag.bool("hide-notes", "Do not show the chart's notes.");
    public static final Flag LABELS = Flag.list("labels,l", "Labels for the release, as key=value; null removes one.");
    static final Flag CREATE_NAMESPACE = Flag.bool("create-namespace", "Create the namespace if there is none.");
    static final Flag ROLLBACK_ON_FAILURE =
            Flag.bool("rollback-on-failure", "Undo it if it fails. This implies --wait.");
    static final Flag ATOMIC =
            Flag.bool("atomic", "--rollback-on-failure").deprecated("use --rollback-on-failure instead");
    static final Flag SKIP_CRDS = Flag.bool("skip-crds", "Do not install the definitions in crds/.");
    public static final Flag SKIP_SCHEMA =
            Flag.bool("skip-schema-validation", "Do not hold the values to values.schema.json.");
    static final Flag SKIP_OPENAPI = Flag.bool("disable-openapi-validation", "Do not check the manifests beforehand.");
    public static final Flag SUBCHART_NOTES = Flag.bool("render-subchart-notes", "Show the notes of subcharts too.");
    static final Flag TAKE_OWNERSHIP = Flag.bool("take-ownership", "Adopt objects that exist, whoever has them.");

    /** Of every command that applies a manifest. */
    public static final List<Flag> OF_APPLYING =
            List.of(WAIT, WAIT_FOR_JOBS, TIMEOUT, NO_HOOKS, FORCE_REPLACE, FORCE, FORCE_CONFLICTS);

    /** Of those that render one first. */
    public static final List<Flag> OF_RENDERING = List.of(
            DESCRIPTION,
            HIDE_NOTES,
            LABELS,
            CREATE_NAMESPACE,
            ROLLBACK_ON_FAILURE,
            ATOMIC,
            SKIP_CRDS,
            SKIP_SCHEMA,
            SKIP_OPENAPI,
            SUBCHART_NOTES,
            TAKE_OWNERSHIP,
            Flag.lacking("enable-dns", "templates cannot look up names"),
            Flag.lacking("post-renderer", "helm has no plugins in a lab"),
            Flag.lacking("post-renderer-args", "helm has no plugins in a lab"));

    private static final ImmutableMap<String, ObjectWaiter.Strategy> STRATEGIES = ImmutableMap.of(
            "hookOnly", ObjectWaiter.Strategy.HOOK_ONLY,
            "false", ObjectWaiter.Strategy.HOOK_ONLY,
            "watcher", ObjectWaiter.Strategy.WATCHER,
            "true", ObjectWaiter.Strategy.WATCHER,
            "legacy", ObjectWaiter.Strategy.LEGACY);

    public enum Rehearsal {
        NONE,
        CLIENT,
        SERVER
    }

    private ReleaseFlags() {}

    public static boolean isStrategy(String word) {
        return STRATEGIES.containsKey(word);
    }

    /** What --dry-run asks for. It warns of the forms that helm 3 had. */
    public static Rehearsal rehearsal(HelmCall call, boolean isRequired) {
        String word = call.text(DRY_RUN);
        Optional<Boolean> old = Strconv.tryParseBool(word);
        boolean isNone = word.equals("none") || old.equals(Optional.of(false));
        if (word.equals("unset")) {
            call.warn("--dry-run is deprecated and should be replaced with '--dry-run=client'");
        } else if (isNone && isRequired) {
            throw new BadInputException(
                    "invalid dry-run value (" + quote(word) + "). Must be \"server\" or \"client\"");
        } else if (old.isPresent()) {
            call.warn("boolean '--dry-run=" + word + "' flag is deprecated and must be replaced with '--dry-run="
                    + (isNone ? "none" : "client") + "'");
        } else if (!isNone && !word.equals("client") && !word.equals("server")) {
            throw new BadInputException(
                    "invalid dry-run value (" + quote(word) + "). Must be \"none\", \"server\", or \"client\"");
        }
        return isNone ? Rehearsal.NONE : word.equals("server") ? Rehearsal.SERVER : Rehearsal.CLIENT;
    }

    public static ObjectWaiter.Patience patience(HelmCall call) {
        ObjectWaiter.Strategy strategy = requireNonNull(STRATEGIES.get(call.text(WAIT)));
        return new ObjectWaiter.Patience(
                strategy == ObjectWaiter.Strategy.HOOK_ONLY && undoesFailure(call)
                        ? ObjectWaiter.Strategy.WATCHER
                        : strategy,
                call.arguments().millis(TIMEOUT),
                "");
    }

    static boolean undoesFailure(HelmCall call) {
        return call.isOn(ROLLBACK_ON_FAILURE) || call.isOn(ATOMIC);
    }

    static ObjectWriter.Method method(HelmCall call, boolean isServerSide) {
        return new ObjectWriter.Method(
                isServerSide, call.isOn(FORCE_CONFLICTS), call.isOn(FORCE_REPLACE) || call.isOn(FORCE));
    }

    static boolean installsOnServer(HelmCall call) {
        return call.isOn(SERVER_SIDE) && !call.text(SERVER_SIDE_AGAIN).equals("false");
    }

    static boolean appliesOnServer(HelmCall call, HelmRelease earlier) {
        return switch (call.text(SERVER_SIDE_AGAIN)) {
            case "auto" -> earlier.isAppliedOnServer();
            case "true" -> true;
            case "false" -> false;
            default ->
                throw new BadInputException(
                        "invalid/unknown release server-side apply method: " + call.text(SERVER_SIDE_AGAIN));
        };
    }

    public static long maxHistory(HelmCall call) {
        return call.arguments().has(HISTORY_MAX)
                ? call.number(HISTORY_MAX)
                : call.settings().maxHistory();
    }

    static JsonObject labels(HelmCall call) {
        Map<String, String> labels = new TreeMap<>();
        call.list(LABELS).stream()
                .map(pair -> Cut.at('=', pair))
                .forEach(pair -> labels.put(pair.before(), pair.after()));
        return JsonObject.copyOf(labels);
    }

    static String description(HelmCall call, String usual) {
        return call.text(DESCRIPTION).isEmpty() ? usual : call.text(DESCRIPTION);
    }
}
