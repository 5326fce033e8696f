package dev.kubesim.engine.apiserver.custom;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.rules.Strategy;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.apiserver.schema.TypeMismatch;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Metadata;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One served version of a custom resource, and the rules that its schema gives. */
public final class CustomVersion implements Strategy {
    private static final List<String> VERBS =
            List.of("delete", "deletecollection", "get", "list", "patch", "create", "update", "watch");
    private static final List<String> SUBRESOURCE_VERBS = List.of("get", "patch", "update");

    private final Definition definition;
    private final JsonObject version;
    private final ApiResource api;
    private final Work work;

    private CustomVersion(Definition definition, JsonObject version, Work work) {
        this.work = work;

        this.definition = definition;
        this.version = version;
        Kind<Resource> kind = definition.kindIn(version.string("name"));
        api = ApiResource.fromDiscovery(
                        kind.apiVersion(), discoveryRows(kind), name -> Schema.ofCustomResource(openApi()))
                .get(0);
    }

    /** The versions that a definition serves, the preferred one first. Pruning and defaulting are charged to the meter. */
    public static List<CustomVersion> servedBy(Definition definition, Work work) {
        return definition.versions().stream()
                .filter(version -> definition.isEstablished() && version.bool("served"))
                .sorted(Comparator.comparing(version -> version.string("name"), VersionPriority.HIGHEST_FIRST))
                .map(version -> new CustomVersion(definition, version, work))
                .toList();
    }

    public ApiResource api() {
        return api;
    }

    public JsonObject openApi() {
        return version.at("schema", "openAPIV3Schema");
    }

    /** Prunes an object and gives it its defaults. */
    public JsonObject decode(JsonObject object, Consumer<String> unknownFields) {
        return Coercion.ofResource(new Props(openApi()), object, unknownFields, work);
    }

    /** A stored object in this version. It may have been written in another, or under an earlier schema. */
    public JsonObject load(JsonObject stored) {
        JsonObject object = stored.with("apiVersion", api.kind().apiVersion());
        try {
            return decode(object, path -> {});
        } catch (BadInputException e) {
            // An object that no longer fits its schema must stay readable, or nobody could mend or delete it.
            return object;
        }
    }

    /** One of the scale subresource's paths, such as "specReplicasPath", as keys. */
    public List<String> scalePath(String name) {
        return Splitter.on('.')
                .omitEmptyStrings()
                .splitToList(version.at("subresources", "scale").string(name));
    }

    public List<String> selectableFields() {
        return version.array("selectableFields")
                .view(field -> CharMatcher.is('.').trimLeadingFrom(field.string("jsonPath")));
    }

    public String listKind() {
        return definition.acceptedNames().string("listKind");
    }

    public PrinterColumns printerColumns() {
        return new PrinterColumns(version.objects("additionalPrinterColumns"), work);
    }

    public Optional<String> deprecationWarning() {
        String successor = definition.versions().stream()
                .filter(other -> other.bool("served") && !other.bool("deprecated"))
                .map(other -> other.string("name"))
                .filter(name ->
                        VersionPriority.HIGHEST_FIRST.compare(name, api.kind().version()) < 0)
                .min(VersionPriority.HIGHEST_FIRST)
                .map(name -> "; use " + definition.group() + "/" + name + " "
                        + api.kind().name())
                .orElse("");
        String standard = api.kind().apiVersion() + " " + api.kind().name() + " is deprecated" + successor;
        return version.bool("deprecated")
                ? Optional.of(version.string("deprecationWarning", standard))
                : Optional.empty();
    }

    public void requireNotTerminating(String name) {
        if (definition.isTerminating()) {
            throw ApiException.forbidden(
                    api.kind(), name, "create not allowed while custom resource definition is terminating");
        }
    }

    @Override
    public void validate(JsonObject object, Write write, FieldErrors errors) {
        Props schema = new Props(openApi());
        Json old = Json.of(write.old());
        Metadata.validate(Field.root(object, errors), write, Format.DNS_SUBDOMAIN);
        ValueValidation.check(schema, object, old, "", errors);
        if (api.has("scale")) {
            Stream.of("specReplicasPath", "statusReplicasPath")
                    .forEach(name -> checkReplicas(object, scalePath(name), errors));
        }
        if (schema.hasRulesAnywhere(errors.work())) {
            new RuleValidation(errors).check(schema, object, old);
        }
        if (errors.isEmpty()) {
            warnOfFinalizers(object, old.asObject(), write);
        }
    }

    private static void warnOfFinalizers(JsonObject object, JsonObject old, Write write) {
        Set<String> added = new TreeSet<>(object.object("metadata").strings("finalizers"));
        Iterables.concat(
                        old.object("metadata").strings("finalizers"),
                        List.of("kubernetes", "orphan", "foregroundDeletion"))
                .forEach(added::remove);
        added.stream()
                .filter(finalizer -> !finalizer.contains("/"))
                .forEach(finalizer -> write.warnings()
                        .accept("metadata.finalizers: " + GoStrings.quote(finalizer)
                                + ": prefer a domain-qualified finalizer name"
                                + (finalizer.contains(".") ? " including a path (/)" : "")
                                + " to avoid accidental conflicts with other finalizer writers"));
    }

    private static void checkReplicas(JsonObject object, List<String> path, FieldErrors errors) {
        String field = "." + String.join(".", path);
        Json value = object.at(path.subList(0, path.size() - 1).toArray(String[]::new))
                .get(path.get(path.size() - 1));
        if (!(value instanceof JsonNumber number && number.isIntegral())) {
            if (!value.isNull()) {
                errors.invalid(
                        field,
                        0,
                        field + " accessor error: " + value.asText() + " is of the type " + TypeMismatch.goKindOf(value)
                                + ", expected int64");
            }
        } else if (number.longValue() < 0) {
            errors.invalid(field, value, "should be a non-negative integer");
        }
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    public boolean raisesGeneration(JsonObject old, JsonObject updated) {
        return !old.without("metadata").equals(updated.without("metadata"));
    }

    private List<JsonObject> discoveryRows(Kind<Resource> kind) {
        JsonObject names = definition.acceptedNames();
        JsonObject row = JsonObject.of("singularName", "", "namespaced", kind.isNamespaced(), "kind", kind.name())
                .with("verbs", SUBRESOURCE_VERBS);
        List<JsonObject> rows = new ArrayList<>();
        rows.add(
                row.withAll(JsonObject.of("name", kind.plural(), "singularName", names.get("singular"), "verbs", VERBS))
                        .withUnlessEmpty("shortNames", names.get("shortNames"))
                        .withUnlessEmpty("categories", names.get("categories")));
        if (version.object("subresources").has("status")) {
            rows.add(row.with("name", kind.plural() + "/status"));
        }
        if (version.object("subresources").has("scale")) {
            rows.add(row.withAll(JsonObject.of("group", "autoscaling", "version", "v1", "kind", "Scale"))
                    .with("name", kind.plural() + "/scale"));
        }
        return rows;
    }
}
