package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends a verb's writes with its --dry-run, --field-manager, --validate and --subresource. */
public final class Writes {
    public static final String CHANGE_CAUSE = "kubernetes.io/change-cause";

    private final Invocation invocation;

    Writes(Invocation invocation) {
        this.invocation = invocation;
    }

    /** Whether nothing is to be sent at all. */
    public boolean staysLocal() {
        return invocation.dryRun() == DryRun.CLIENT || invocation.isOn(Flags.LOCAL);
    }

    public ApiRequest request(String method, String path) {
        ApiRequest request = invocation.client().request(method, path);
        if (invocation.dryRun() == DryRun.SERVER) {
            request = request.withQuery("dryRun", "All");
        }
        if (!invocation.text(Flags.FIELD_MANAGER).isEmpty()) {
            request = request.withQuery("fieldManager", invocation.text(Flags.FIELD_MANAGER));
        }
        return invocation.arguments().accepts(Flags.VALIDATE)
                ? request.withQuery("fieldValidation", validation())
                : request;
    }

    /** The server's name for what --validate asks. */
    public String validation() {
        return switch (invocation.text(Flags.VALIDATE)) {
            case "strict", "true" -> "Strict";
            case "warn" -> "Warn";
            case "ignore", "false" -> "Ignore";
            default ->
                throw new BadInputException(
                        "invalid - validate option " + GoStrings.quote(invocation.text(Flags.VALIDATE))
                                + "; must be one of: strict (or true), warn, ignore (or false)");
        };
    }

    public JsonObject create(Item item) {
        if (staysLocal()) {
            return item.json();
        }
        // An exported object still has the version that it had in its earlier life.
        JsonObject fresh = item.json().updateIfPresent("metadata", metadata -> metadata.without("resourceVersion"));
        String namespace = item.namespace().isEmpty() ? invocation.namespace() : item.namespace();
        return invocation
                .client()
                .send(request("POST", Client.path(item.type(), namespace)).withBody(fresh));
    }

    public JsonObject replace(Item item) {
        return staysLocal()
                ? item.json()
                : invocation.client().send(request("PUT", pathOf(item)).withBody(item.json()));
    }

    public ApiRequest patching(Item item, PatchType type) {
        return request("PATCH", pathOf(item)).withHeader("content-type", type.contentType());
    }

    public JsonObject patch(Item item, PatchType type, Json patch) {
        return invocation.client().send(patching(item, type).withBody(patch));
    }

    /** Sends only what differs between the item and its changed copy, and gives the outcome. */
    public JsonObject change(Item item, JsonObject changed) {
        JsonObject wanted = recorded(changed);
        if (staysLocal()) {
            return wanted;
        }
        JsonObject patch = PatchType.between(item, wanted);
        String version = invocation.text(Flags.RESOURCE_VERSION);
        return patch(
                item,
                PatchType.bestFor(item),
                version.isEmpty()
                        ? patch
                        : patch.update("metadata", metadata -> metadata.with("resourceVersion", version)));
    }

    /** With --record, the object gets this command line as its change cause. */
    public JsonObject recorded(JsonObject object) {
        if (!invocation.isOn(Flags.RECORD)) {
            return object;
        }
        List<String> words = new ArrayList<>(List.of(invocation.command()));
        words.addAll(invocation.operands());
        for (Flag flag : invocation.arguments().typed()) {
            invocation
                    .list(flag)
                    .forEach(value ->
                            words.add("--" + flag.name() + "=" + (flag.name().equals("token") ? "CLASSIFIED" : value)));
        }
        return annotated(object, CHANGE_CAUSE, String.join(" ", words));
    }

    /** The manifest as apply stores it: with itself, less that annotation, in the annotation. */
    public static JsonObject withLastApplied(JsonObject manifest) {
        return annotated(manifest, WellKnown.LAST_APPLIED, annotated(manifest, WellKnown.LAST_APPLIED, null) + "\n");
    }

    /** Sets an annotation, or with null removes it. */
    public static JsonObject annotated(JsonObject object, String key, @Nullable String value) {
        return object.update(
                "metadata", metadata -> metadata.update("annotations", annotations -> annotations.with(key, value)));
    }

    private String pathOf(Item item) {
        return item.path(invocation.text(Flags.SUBRESOURCE));
    }
}
