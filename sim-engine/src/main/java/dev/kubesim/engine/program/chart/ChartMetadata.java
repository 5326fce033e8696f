package dev.kubesim.engine.program.chart;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.template.GoJson;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.program.sprig.SemanticVersion;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Chart.yaml, with only the fields that helm knows and none that is empty. */
public record ChartMetadata(JsonObject json) {
    private static final String TEXT = "string";
    private static final String TEXTS = "[]string";
    private static final StructType MAINTAINERS =
            new StructType("[]*v2.Maintainer", ImmutableMap.of("name", TEXT, "email", TEXT, "url", TEXT));
    private static final StructType DEPENDENCIES = new StructType(
            "[]*v2.Dependency",
            ImmutableMap.of(
                    "name",
                    TEXT,
                    "version",
                    TEXT,
                    "repository",
                    TEXT,
                    "condition",
                    TEXT,
                    "tags",
                    TEXTS,
                    "enabled",
                    "bool",
                    "import-values",
                    GoList.OF_ANY,
                    "alias",
                    TEXT));
    private static final StructType LOCK =
            new StructType("v2.Lock", ImmutableMap.of("generated", TEXT, "digest", TEXT, "dependencies", DEPENDENCIES));
    private static final StructType TYPE = new StructType(
            "v2.Metadata",
            ImmutableMap.<String, Object>builder()
                    .putAll(Maps.toMap(
                            List.of(
                                    "name",
                                    "home",
                                    "version",
                                    "description",
                                    "icon",
                                    "apiVersion",
                                    "condition",
                                    "tags",
                                    "appVersion",
                                    "kubeVersion",
                                    "type"),
                            name -> TEXT))
                    .put("sources", TEXTS)
                    .put("keywords", TEXTS)
                    .put("maintainers", MAINTAINERS)
                    .put("deprecated", "bool")
                    .put("annotations", GoMap.OF_STRINGS)
                    .put("dependencies", DEPENDENCIES)
                    .buildOrThrow());
    private static final ImmutableMap<String, String> IRREGULAR_NAMES =
            ImmutableMap.of("apiVersion", "APIVersion", "url", "URL", "import-values", "ImportValues");

    public static ChartMetadata parse(String yaml, Work work) {
        return new ChartMetadata(withRepositories(TYPE.parse(yaml, false, work)));
    }

    /** Refuses a field that helm does not know. */
    static void parseStrictly(String yaml, Work work) {
        TYPE.parse(yaml, true, work);
    }

    static JsonObject parseLock(String yaml, Work work) {
        return withRepositories(LOCK.parse(yaml, false, work));
    }

    /** A dependency is written with its repository even if that is empty. */
    private static JsonObject withRepositories(JsonObject holder) {
        return holder.withUnlessEmpty(
                "dependencies",
                holder.array("dependencies")
                        .map(item -> item.isNull() ? item : item.asObject().withDefault("repository", "")));
    }

    public String name() {
        return json.string("name");
    }

    public String version() {
        return json.string("version");
    }

    public String appVersion() {
        return json.string("appVersion");
    }

    public String apiVersion() {
        return json.string("apiVersion");
    }

    public String description() {
        return json.string("description");
    }

    public String type() {
        return json.string("type");
    }

    public String kubeVersion() {
        return json.string("kubeVersion");
    }

    public boolean isDeprecated() {
        return json.bool("deprecated");
    }

    public boolean isLibrary() {
        return type().equals("library");
    }

    public List<ChartDependency> dependencies() {
        return json.array("dependencies").view(ChartDependency::new);
    }

    ChartMetadata withDependencies(List<ChartDependency> dependencies) {
        return new ChartMetadata(json.withUnlessEmpty(
                "dependencies", dependencies.stream().map(ChartDependency::json).toList()));
    }

    /** With a space for each line break or tab in its texts, as helm loads it. Annotations stay as they are. */
    ChartMetadata sanitized() {
        return new ChartMetadata(json.mapValues((key, value) -> key.equals("annotations") ? value : sanitized(value)));
    }

    private static Json sanitized(Json value) {
        if (value instanceof JsonString text) {
            return Json.of(CharMatcher.javaIsoControl()
                    .removeFrom(CharMatcher.whitespace().replaceFrom(text.value(), ' ')));
        } else if (value instanceof JsonArray array) {
            return array.map(ChartMetadata::sanitized);
        }
        return value instanceof JsonObject object ? object.mapValues((key, field) -> sanitized(field)) : value;
    }

    public void validate() {
        String quotedName = GoStrings.quote(name());
        require(!apiVersion().isEmpty(), "chart.metadata.apiVersion is required");
        require(!name().isEmpty(), "chart.metadata.name is required");
        require(!name().equals(".") && !name().equals(".."), "chart.metadata.name " + quotedName + " is not allowed");
        require(!name().contains("/"), "chart.metadata.name " + quotedName + " is invalid");
        require(!version().isEmpty(), "chart.metadata.version is required");
        require(
                SemanticVersion.tryParse(version()).isPresent(),
                "chart.metadata.version " + GoStrings.quote(version()) + " is invalid");
        require(
                List.of("", "application", "library").contains(type()),
                "chart.metadata.type must be application or library");
        for (String list : List.of("maintainers", "dependencies")) {
            require(!json.array(list).items().contains(JsonNull.NULL), list + " must not contain empty or null nodes");
        }
        Set<String> keys = new TreeSet<>();
        for (ChartDependency dependency : dependencies()) {
            require(
                    dependency.alias().matches("[a-zA-Z0-9_-]*"),
                    "dependency " + GoStrings.quote(dependency.name()) + " has disallowed characters in the alias");
            require(
                    keys.add(dependency.aliasOrName()),
                    "more than one dependency with name or alias " + GoStrings.quote(dependency.aliasOrName()));
        }
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new BadInputException("validation: " + problem);
        }
    }

    /** {@code .Chart}: every field, under its name in Go. */
    GoMap forTemplates(TemplateBudget budget) {
        return forTemplates(json, TYPE, budget);
    }

    private static GoMap forTemplates(JsonObject object, StructType type, TemplateBudget budget) {
        budget.allocateEntries(2L * type.fields().size());
        GoMap map = GoMap.empty();
        type.fields()
                .forEach((key, fieldType) -> map.put(
                        IRREGULAR_NAMES.getOrDefault(key, Ascii.toUpperCase(key.charAt(0)) + key.substring(1)),
                        field(object.get(key), fieldType, budget)));
        return map;
    }

    private static Object field(Json value, Object type, TemplateBudget budget) {
        if (type instanceof StructType struct) {
            return GoList.of(List.copyOf(value.asArray().view(item -> forTemplates(item, struct, budget))));
        } else if (type.equals(GoMap.OF_STRINGS)) {
            GoMap map = value.isNull() ? GoMap.nil(GoMap.OF_STRINGS, "") : GoMap.empty(GoMap.OF_STRINGS, "");
            budget.allocateEntries(value.asObject().size());
            value.asObject().forEach((key, text) -> map.put(key, text.asText()));
            return map;
        }
        return type.equals(TEXT)
                ? value.asText()
                : type.equals("bool")
                        ? (Object) value.equals(JsonBoolean.TRUE)
                        : GoJson.decode(value.asArray(), budget);
    }
}
