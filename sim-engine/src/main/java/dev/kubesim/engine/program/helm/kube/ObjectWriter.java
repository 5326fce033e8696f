package dev.kubesim.engine.program.helm.kube;

import static dev.kubesim.engine.text.GoStrings.quote;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.patch.MergePatch;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Creates, updates and deletes a release's objects, by server-side apply or by patches of its own. */
public final class ObjectWriter {
    private static final String MANAGER = "helm";

    public record Method(boolean isServerSide, boolean forcesConflicts, boolean replaces) {
        public static Method plain(boolean isServerSide) {
            return new Method(isServerSide, false, false);
        }
    }

    /** How the objects that exist came to be there. */
    public enum Origin {
        /** By the method that is used now. */
        SAME,
        /** Perhaps by helm's patches, whose fields a server-side apply must take over. */
        PATCHED,
        /** By someone else, so a custom resource too is compared with what the cluster has. */
        FOREIGN
    }

    /** @param created what did not exist, whether or not all went well */
    public record Outcome(List<ReleaseObject> created, Optional<HelmFailure> failure) {}

    private final HelmClient cluster;
    private final HelmSteps steps;
    private final Method method;

    public ObjectWriter(HelmClient cluster, Method method) {
        this.cluster = cluster;
        this.steps = cluster.call().steps();
        this.method = method;
    }

    /** Tries them all, and gives them with the names and versions that they got. */
    public List<ReleaseObject> create(String step, List<ReleaseObject> objects, boolean mayExist) {
        if (method.forcesConflicts && !method.isServerSide) {
            throw new BadInputException(
                    "invalid client create option(s): forceConflicts enabled when serverSideApply disabled");
        } else if (objects.isEmpty()) {
            throw new BadInputException("no objects visited");
        }
        List<Json> results = steps.each(step, objects, object -> {
            try {
                Resource created = new Resource(createOne(object));
                return object.with(object.json()
                                .update(
                                        "metadata",
                                        metadata -> metadata.with("name", created.name())
                                                .with("resourceVersion", created.resourceVersion())))
                        .toJson();
            } catch (ApiException | BadInputException e) {
                boolean exists =
                        e instanceof ApiException refusal && refusal.reason().equals("AlreadyExists");
                return mayExist && exists ? JsonNull.NULL : String.valueOf(e.getMessage());
            }
        });
        requireNone(results.stream().filter(JsonString.class::isInstance).toList(), "\n");
        return ReleaseObject.listOf(results);
    }

    /** Makes the cluster have the new objects in place of the old. */
    public Outcome update(List<ReleaseObject> before, List<ReleaseObject> after, Origin origin) {
        List<ReleaseObject> created = new ArrayList<>();
        Optional<HelmFailure> failure = HelmFailure.attempt(() -> {
            requireSoundMethod();
            Map<String, ReleaseObject> old = new LinkedHashMap<>();
            before.forEach(object -> old.putIfAbsent(object.identity(), object));
            List<Json> problems = new ArrayList<>();
            for (int index = 0; index < after.size(); index++) {
                ReleaseObject object = after.get(index);
                Json live = steps.tree(
                        "find/" + index,
                        () -> HelmFailure.explaining(
                                "could not get information about the resource",
                                () -> cluster.client().find(object.path()).isPresent()));
                String step = "write/" + index;
                if (live.equals(JsonBoolean.FALSE)) {
                    created.add(object);
                    HelmFailure.explain("failed to create resource", () -> steps.act(step, () -> createOne(object)));
                } else {
                    HelmFailure.attempt(() ->
                                    steps.act(step, () -> updateOne(old.get(object.identity()), object, origin)))
                            .ifPresent(problem -> problems.add(Json.of(problem.message())));
                }
            }
            requireNone(problems, " && ");
            after.forEach(object -> old.remove(object.identity()));
            requireNone(steps.each("prune", List.copyOf(old.values()), this::prune), " && ");
        });
        return new Outcome(created, failure);
    }

    /** Tries them all, and gives the errors. What is gone already is none. */
    public List<String> delete(String step, List<ReleaseObject> objects, String propagation) {
        return steps
                .each(
                        step,
                        objects,
                        object -> deleteOne(object, propagation).map(Json::of).orElse(JsonNull.NULL))
                .stream()
                .map(Json::asText)
                .toList();
    }

    private void requireSoundMethod() {
        if (method.forcesConflicts && !method.isServerSide) {
            throw new BadInputException(
                    "invalid client update option(s): forceConflicts enabled when serverSideApply disabled");
        } else if (method.isServerSide && method.replaces) {
            throw new BadInputException("invalid operation: cannot use server-side apply and force replace together");
        }
    }

    private static void requireNone(List<Json> problems, String separator) {
        if (!problems.isEmpty()) {
            throw new BadInputException(problems.stream().map(Json::asText).collect(Collectors.joining(separator)));
        }
    }

    private JsonObject createOne(ReleaseObject object) {
        if (method.isServerSide) {
            return apply(object);
        }
        JsonObject fresh = object.json().update("metadata", metadata -> metadata.without("resourceVersion"));
        return send(request("POST", Client.path(object.type(), object.namespace()), fresh));
    }

    private void updateOne(@Nullable ReleaseObject before, ReleaseObject object, Origin origin) {
        if (before == null) {
            cluster.call()
                    .warn(
                            "resource exists on cluster but not in original release, using cluster state as baseline",
                            "namespace",
                            object.namespace(),
                            "name",
                            object.name(),
                            "kind",
                            object.kind());
        }
        if (method.replaces) {
            HelmFailure.explain("failed to replace object", () -> replace(object));
        } else if (!method.isServerSide) {
            patch(before, object, origin);
        } else {
            if (origin != Origin.SAME) {
                takeOverPatchedFields(object);
            }
            apply(object);
        }
    }

    private JsonObject apply(ReleaseObject object) {
        try {
            return send(patching(object, PatchType.APPLY, object.json())
                    .withQuery("fieldValidation", "Strict")
                    .withQuery("force", Boolean.toString(method.forcesConflicts)));
        } catch (ApiException | BadInputException e) {
            boolean isConflict =
                    e instanceof ApiException refusal && refusal.reason().equals("Conflict");
            throw HelmFailure.of(e)
                    .after((isConflict
                                    ? "conflict occurred while applying object "
                                    : "server-side apply failed for object ")
                            + object.longName());
        }
    }

    private void replace(ReleaseObject object) {
        String version = new Resource(cluster.get(object.path())).resourceVersion();
        JsonObject body =
                object.json().update("metadata", metadata -> metadata.withDefault("resourceVersion", version));
        send(request("PUT", object.path(), body).withQuery("fieldValidation", "Strict"));
    }

    private void patch(@Nullable ReleaseObject before, ReleaseObject object, Origin origin) {
        Item live = new Item(cluster.discovery().of(object.type()), "", cluster.get(object.path()));
        JsonObject original = before == null ? live.json() : before.json();
        Trees.charge(cluster.call().context(), JsonArray.of(original, object.json(), live.json()), 600, 4);
        JsonObject patch = HelmFailure.explaining(
                "failed to create patch",
                () -> live.isBuiltIn() || origin == Origin.FOREIGN
                        ? PatchType.threeWay(original, object.json(), live)
                        : MergePatch.diff(original, object.json()));
        if (!patch.isEmpty()) {
            HelmFailure.explain(
                    "cannot patch " + quote(object.name()) + " with kind " + object.kind(),
                    () -> send(patching(object, PatchType.bestFor(live), patch)));
        }
    }

    /** Without this, a field that helm once patched in could never be removed by applying. */
    private void takeOverPatchedFields(ReleaseObject object) {
        Resource live = new Resource(cluster.get(object.path()));
        List<JsonObject> entries = live.metadata().objects("managedFields");
        List<JsonObject> upgraded = ManagerUpgrade.of(entries, MANAGER);
        if (!upgraded.equals(entries)) {
            JsonArray patch = JsonArray.of(
                    JsonObject.of("op", "replace", "path", "/metadata/managedFields", "value", upgraded),
                    JsonObject.of(
                            "op", "replace", "path", "/metadata/resourceVersion", "value", live.resourceVersion()));
            HelmFailure.explain(
                    "failed to patch object to upgrade CSA field manager " + object.longName(),
                    () -> send(patching(object, PatchType.JSON, patch)));
        }
    }

    /** The policy that counts is the live object's. One that cannot be read is left alone. */
    private Json prune(ReleaseObject object) {
        try {
            Resource live = new Resource(cluster.get(object.path()));
            if (live.annotations().string(ReleaseObject.RESOURCE_POLICY).equals("keep")) {
                return JsonNull.NULL;
            }
        } catch (ApiException | BadInputException unreadable) {
            return JsonNull.NULL;
        }
        return deleteOne(object, "Background")
                .map(problem -> Json.of("failed to delete resource namespace=" + object.namespace() + ", name="
                        + object.name() + ", kind=" + object.kind() + ": " + problem))
                .orElse(JsonNull.NULL);
    }

    private Optional<String> deleteOne(ReleaseObject object, String propagation) {
        try {
            send(cluster.client()
                    .request("DELETE", object.path())
                    .withBody(JsonObject.of("propagationPolicy", propagation)));
            return Optional.empty();
        } catch (ApiException | BadInputException e) {
            return e instanceof ApiException refusal && refusal.isNotFound()
                    ? Optional.empty()
                    : Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private ApiRequest patching(ReleaseObject object, PatchType type, Json patch) {
        return request("PATCH", object.path(), patch).withHeader("content-type", type.contentType());
    }

    private ApiRequest request(String verb, String path, Json body) {
        return cluster.client()
                .request(verb, path)
                .withQuery("fieldManager", MANAGER)
                .withBody(body);
    }

    private JsonObject send(ApiRequest request) {
        return cluster.client().send(request);
    }
}
