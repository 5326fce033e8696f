package dev.kubesim.engine.scenario;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Field;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.cel.Fields;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The fields of what an {@link Expression} can read. An object's are those of its kind's schema. */
final class FactFields {
    private static final Fields CONTAINERS = Fields.mapOf(Fields.listOf(Fields.of(
            "name",
            "pod",
            "node",
            "workload",
            "image",
            "version",
            "programs",
            "ports",
            "env",
            "ready",
            "restarts",
            "cpuRequest",
            "cpuLimit",
            "memoryRequest",
            "memoryLimit")));

    private static final Fields CLIENT = Fields.of(
            "name",
            "url",
            "requestsPerSecond",
            "effectiveRequestsPerSecond",
            "successRate",
            "recentSuccessRate",
            "sent",
            "failed",
            "reason",
            "actor",
            "role");

    private static final Fields HISTORY = Fields.of(
            List.of("events", "incidents", "requests", "forged"),
            ImmutableMap.of(
                    "commands", Fields.listOf(Fields.of("script", "exitCode")),
                    "deletedPods", Fields.listOf(Fields.of("name", "node", "ready", "workload", "controllerUid"))));

    private static final ImmutableMap<String, Fields> BY_VARIABLE = byVariable();

    private FactFields() {}

    /** @param drawn the values of the scenario's variables */
    static Fields of(String variable, JsonObject drawn) {
        return variable.equals("variables") ? ofValue(drawn) : BY_VARIABLE.getOrDefault(variable, Fields.ANY);
    }

    private static ImmutableMap<String, Fields> byVariable() {
        ImmutableMap.Builder<String, Fields> all = ImmutableMap.builder();
        for (Kind<?> kind : Expression.KINDS) {
            all.put(kind.plural(), Fields.listOf(ofKind(kind)));
            all.put(Expression.singularOf(kind), Fields.mapOf(ofKind(kind)));
        }
        return all.put("objects", new ByResource())
                .put("health", Fields.mapOf(Fields.of("endpoints", "reachable")))
                .put("running", CONTAINERS)
                .put("serving", CONTAINERS)
                .put("traffic", Fields.mapOf(CLIENT))
                .put("history", HISTORY)
                .put("rolledOut", Fields.listOf(Fields.NONE))
                .put("podsOf", byKind(Relations.WITH_PODS, Fields.mapOf(Fields.listOf(ofKind(Kinds.POD)))))
                .put("original", byKind(Expression.KINDS, Fields.listOf(Fields.NONE)))
                .put("grants", Fields.mapOf(Fields.listOf(Fields.of("verb", "group", "resource", "name", "namespace"))))
                .buildOrThrow();
    }

    private static Fields byKind(List<Kind<?>> kinds, Fields each) {
        return Fields.of(List.of(), Maps.toMap(Lists.transform(kinds, Expression::singularOf), singular -> each));
    }

    private static Fields ofValue(Json value) {
        return value instanceof JsonObject object
                ? Fields.of(List.of(), Maps.transformValues(object.toMap(), FactFields::ofValue))
                : Fields.ANY;
    }

    private static Fields ofKind(Kind<?> kind) {
        return new BySchema(BuiltInApi.schemaOf(kind.apiVersion(), kind.name()).orElse(Schema.ANY));
    }

    private record BySchema(Schema schema) implements Fields {
        @Override
        public Optional<Fields> field(String name) {
            return switch (schema.shape()) {
                case STRUCT ->
                    Optional.ofNullable(schema.struct().field(name)).map(field -> new BySchema(field.schema()));
                case MAP, ANY -> Optional.of(element());
                default -> Optional.empty();
            };
        }

        @Override
        public Collection<String> names() {
            return Lists.transform(schema.struct().fields(), Field::name);
        }

        @Override
        public Fields element() {
            return new BySchema(schema.element());
        }

        @Override
        public Fields item() {
            return schema.shape() == Schema.Shape.LIST ? element() : ANY;
        }
    }

    /** A custom resource's name always has a group, and its fields are known only in the lab. */
    private static final class ByResource implements Fields {
        private final ListMultimap<String, Schema> versions =
                MultimapBuilder.treeKeys().arrayListValues().build();

        ByResource() {
            BuiltInApi.groupVersions().stream()
                    .flatMap(group -> group.resources().stream())
                    .forEach(resource -> versions.put(resource.kind().resource(), resource.schema()));
        }

        @Override
        public Optional<Fields> field(String name) {
            List<Schema> schemas = versions.get(name);
            if (schemas.isEmpty()) {
                return name.contains(".") ? Optional.of(ANY) : Optional.empty();
            }
            Optional<Fields> common = Expression.KINDS.stream()
                    .filter(kind -> kind.resource().equals(name))
                    .findFirst()
                    .map(FactFields::ofKind);
            return Optional.of(Fields.listOf(common.orElse(schemas.size() == 1 ? new BySchema(schemas.get(0)) : ANY)));
        }

        @Override
        public Collection<String> names() {
            return versions.keySet();
        }
    }
}
