package dev.kubesim.engine.kubectl.manifest;

import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Applies one manifest, by a three-way patch or on the server. */
final class Applier {
    static final String CLIENT_SIDE_MANAGER = "kubectl-client-side-apply";
    static final Flag SERVER_SIDE =
            Flag.bool("server-side", "Let the server merge the manifest and track who owns each field.");
    static final Flag FORCE_CONFLICTS =
            Flag.bool("force-conflicts", "With --server-side, take over the fields that others own.");
    static final Flag OVERWRITE = Flag.bool("overwrite", "Overwrite fields that were changed since the last apply.")
            .byDefault("true");
    static final List<Flag> FLAGS = List.of(SERVER_SIDE, FORCE_CONFLICTS);

    private static final String CONFLICT_ADVICE = """

            Please review the fields above--they currently have other managers. Here
            are the ways you can resolve this warning:
            * If you intend to manage all of these fields, please re-run the apply
              command with the `--force-conflicts` flag.
            * If you do not intend to manage all of the fields, please edit your
              manifest to remove references to the fields that should keep their
              current managers.
            * You may co-own fields by updating your manifest to match the existing
              value; in this case, you'll become the manager if the other manager(s)
              stop managing the field (remove it from their configuration).
            See https://kubernetes.io/docs/reference/using-api/server-side-apply/#conflicts""";

    record Result(JsonObject object, String operation) {}

    /** The server refused to patch an object that exists. */
    static final class Refusal extends BadInputException {
        private final int code;
        private final RuntimeException reported;

        Refusal(Item manifest, JsonObject patch, ApiException cause) {
            super(String.valueOf(cause.getMessage()), cause);
            this.code = cause.code();
            this.reported = Failure.during(
                    "applying patch:\n" + patch + "\nto:\n" + manifest.description() + "\nfor:",
                    manifest.source(),
                    Failure.during("patching", manifest.source(), cause));
        }

        boolean mayPassOnANewObject() {
            return code == 409 || code == 422;
        }

        RuntimeException reported() {
            return reported;
        }
    }

    private final Invocation invocation;
    private final Writes writes;

    Applier(Invocation invocation) {
        this.invocation = invocation;
        this.writes = invocation.writes();
    }

    static void checkFlags(Invocation invocation) {
        if (invocation.isOn(FORCE_CONFLICTS) && !invocation.isOn(SERVER_SIDE)) {
            throw new BadInputException("--force-conflicts only works with --server-side");
        }
    }

    Result apply(Item given) {
        Item manifest = given.with(writes.recorded(given.json()));
        if (manifest.name().isEmpty() && manifest.metadata().has("generateName")) {
            throw new BadInputException(
                    "from " + manifest.metadata().string("generateName") + ": cannot use generate name with apply");
        } else if (invocation.isOn(SERVER_SIDE)) {
            return new Result(onServer(manifest, writes.patching(manifest, PatchType.APPLY)), "serverside-applied");
        }
        Trees.charge(invocation.context(), manifest.json(), 600, 4);
        JsonObject wanted = Writes.withLastApplied(manifest.json());
        Optional<JsonObject> live = live(manifest);
        if (live.isEmpty()) {
            try {
                return new Result(
                        writes.create(manifest.with(withoutNulls(wanted).asObject())), "created");
            } catch (ApiException e) {
                throw Failure.during("creating", manifest.source(), e);
            }
        }
        return update(manifest.with(live.get()), wanted);
    }

    /** In a patch a null removes its key, so creating must give the same object as patching would. */
    private static Json withoutNulls(Json value) {
        if (value instanceof JsonObject object) {
            return JsonObject.copyOf(Maps.filterValues(
                    object.mapValues((_key, field) -> withoutNulls(field)).toMap(), field -> !field.isNull()));
        }
        return value instanceof JsonArray items ? items.map(Applier::withoutNulls) : value;
    }

    Optional<JsonObject> live(Item manifest) {
        try {
            return invocation.client().find(manifest.path());
        } catch (ApiException | BadInputException e) {
            throw manifest.unreadable(e);
        }
    }

    JsonObject onServer(Item manifest, ApiRequest patching) {
        ApiRequest request =
                invocation.has(Flags.FIELD_MANAGER) ? patching : patching.withQuery("fieldManager", "kubectl");
        try {
            return invocation
                    .client()
                    .send(request.withQuery("force", invocation.text(FORCE_CONFLICTS))
                            .withBody(manifest.json()));
        } catch (ApiException e) {
            throw e.code() == 409 ? new BadInputException(e.getMessage() + CONFLICT_ADVICE, e) : e;
        }
    }

    private Result update(Item live, JsonObject wanted) {
        if (writes.staysLocal()) {
            return new Result(live.json(), "configured");
        } else if (!live.annotations().has(WellKnown.LAST_APPLIED)) {
            invocation.remark(
                    "Warning: resource " + live.reference() + " is missing the " + WellKnown.LAST_APPLIED
                            + " annotation which is required by kubectl apply. kubectl apply should only be used on resources created declaratively by either"
                            + " kubectl create --save-config or kubectl apply. The missing annotation will be patched automatically.");
        }

        JsonObject patch = patch(live, wanted);
        if (!invocation.isOn(OVERWRITE)) {
            requireUntouched(live, patch);
        }
        try {
            JsonObject result = patch.isEmpty() ? live.json() : writes.patch(live, PatchType.bestFor(live), patch);
            if (live.isTerminating()) {
                invocation.remark(
                        "Warning: Detected changes to resource " + live.name() + " which is currently being deleted.");
            }
            return new Result(result, patch.isEmpty() ? "unchanged" : "configured");
        } catch (ApiException e) {
            throw new Refusal(live, patch, e);
        }
    }

    static JsonObject patch(Item live, JsonObject wanted) {
        try {
            return PatchType.threeWay(lastApplied(live), wanted, live);
        } catch (BadInputException e) {
            throw Failure.during("creating a patch for", live.source(), e);
        }
    }

    private static JsonObject lastApplied(Item live) {
        String text = live.annotations().string(WellKnown.LAST_APPLIED);
        return text.isBlank() ? JsonObject.EMPTY : JsonText.parse(text).asObject();
    }

    private static void requireUntouched(Item live, JsonObject patch) {
        JsonObject drift = PatchType.between(
                live.with(lastApplied(live)), Writes.annotated(live.json(), WellKnown.LAST_APPLIED, null));
        if (overlap(patch, drift)) {
            throw new BadInputException(
                    live.reference()
                            + " was changed since it was last applied, in fields that the manifest sets, and --overwrite is false");
        }
    }

    private static boolean overlap(Json patch, Json drift) {
        if (patch instanceof JsonObject fields && drift instanceof JsonObject drifted) {
            return fields.keys().stream()
                    .anyMatch(key ->
                            !key.startsWith("$") && drifted.has(key) && overlap(fields.get(key), drifted.get(key)));
        } else if (patch instanceof JsonArray items
                && drift instanceof JsonArray drifted
                && items.size() == drifted.size()) {
            return IntStream.range(0, items.size()).anyMatch(index -> overlap(items.get(index), drifted.get(index)));
        }
        return !patch.equals(drift);
    }
}
