package dev.kubesim.engine.apiserver.custom;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One served version of a custom resource, and the rules that its schema gives. */
public final class CustomVersion extends KindRules {
    private static final List<String> VERBS =
            List.of("delete", "deletecollection", "get", "list", "patch", "create", "update", "watch");
    private static final List<String> SUBRESOURCE_VERBS = List.of("get", "patch", "update");

    private final Definition definition;
    private final JsonObject version;
    private final ApiResource api;

    private CustomVersion(Definition definition, JsonObject version) {
        super(Format.DNS_SUBDOMAIN);
        this.definition = definition;
        this.version = version;
        Kind<Resource> kind = definition.kindIn(version.string("name"));
        api = ApiResource.fromDiscovery(
                        kind.apiVersion(), discoveryRows(kind), name -> Schema.ofCustomResource(openApi()))
                .get(0);
    }

    /** The versions that a definition serves, the preferred one first. */
    public static List<CustomVersion> servedBy(Definition definition) {
        return definition.versions().stream()
                .filter(version -> definition.isEstablished() && version.bool("served"))
                .sorted(Comparator.comparing(version -> version.string("name"), VersionPriority.HIGHEST_FIRST))
                .map(version -> new CustomVersion(definition, version))
                .toList();
    }

    public ApiResource api() {
        return api;
    }

    public JsonObject openApi() {
        return version.at("schema", "openAPIV3Schema");
    }

    public JsonObject decode(JsonObject object, Consumer<String> unknownFields) {
        return object;
    }

    public JsonObject load(JsonObject stored) {
        return stored.with("apiVersion", api.kind().apiVersion());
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
        return new PrinterColumns(version.objects("additionalPrinterColumns"));
    }

    public Optional<String> deprecationWarning() {
        String standard = api.kind().apiVersion() + " " + api.kind().name() + " is deprecated";
        return version.bool("deprecated")
                ? Optional.of(version.string("deprecationWarning", standard))
                : Optional.empty();
    }

    public void requireNotTerminating() {
        if (definition.isTerminating()) {
            throw ApiException.of(
                    405,
                    "MethodNotAllowed",
                    "create not allowed while custom resource definition is terminating",
                    JsonObject.of(
                            "group", api.kind().group(), "kind", api.kind().plural()));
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
