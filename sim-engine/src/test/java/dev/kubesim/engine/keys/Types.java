package dev.kubesim.engine.keys;

import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.View;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Where the code says which type of the schema it means: in the name of a view, and in a table by kind. */
final class Types {
    /** Under these keys, a tree of no known type is taken to hold what some kind holds there. */
    private static final List<String> OF_ANY_KIND = List.of("metadata", "spec", "status");

    private final Code code;
    private final SetMultimap<String, Value> byKind =
            MultimapBuilder.hashKeys().linkedHashSetValues().build();
    private final SetMultimap<String, Value> byView =
            MultimapBuilder.hashKeys().linkedHashSetValues().build();
    private final SetMultimap<String, Value> byHandler =
            MultimapBuilder.hashKeys().linkedHashSetValues().build();
    private final SetMultimap<String, Value> ofAnyKind =
            MultimapBuilder.hashKeys().linkedHashSetValues().build();

    /** @param custom the schemas of the engine's own kinds, by "apiVersion/Kind" */
    Types(Code code, Map<String, Schema> custom) {
        this.code = code;
        BuiltInApi.groupVersions().stream()
                .flatMap(group -> group.resources().stream())
                .forEach(resource -> {
                    byKind.put(resource.kind().resource(), Value.of(resource.schema()));
                    byKind.put(
                            resource.kind().apiVersion() + "/" + resource.kind().name(), Value.of(resource.schema()));
                });
        custom.forEach((name, schema) -> byKind.put(name, Value.of(schema)));
        Stream.concat(
                        BuiltInApi.structs().stream().<Value>map(Value.Typed::new),
                        custom.values().stream().map(Value::of))
                .filter(type -> type.schemaAt("metadata").isPresent())
                .forEach(type -> OF_ANY_KIND.forEach(
                        key -> type.schemaAt(key).ifPresent(schema -> ofAnyKind.put(key, Value.of(schema)))));
        code.classes().stream().filter(type -> code.isA(type.name, View.class)).forEach(this::bindView);
        code.calls().stream().filter(call -> call.call().name().equals("put")).forEach(this::bindHandler);
    }

    /** {@code Service.Port} is ServicePort, {@code EndpointSlice.Endpoint} Endpoint, and {@code Condition} any condition. */
    private void bindView(ClassNode view) {
        String name = view.name.substring(view.name.lastIndexOf('/') + 1);
        List<String> names = List.of(name.replace("$", ""), name.substring(name.indexOf('$') + 1));
        BuiltInApi.structs().stream()
                .filter(struct -> names.contains(struct.shortName())
                        || (code.isA(view.name, Condition.class)
                                && struct.shortName().endsWith("Condition")))
                .forEach(struct -> byView.put(view.name, new Value.Typed(struct)));
    }

    /** A row such as {@code put("pods", new PodStrategy())} or {@code put("v1/Pod", new PodDescriber())}. */
    private void bindHandler(TracedStep put) {
        for (TracedStep key : put.operand(1)) {
            for (TracedStep handler : put.operand(2)) {
                if (key.instruction instanceof LdcInsnNode literal
                        && handler.instruction instanceof TypeInsnNode made
                        && made.getOpcode() == Opcodes.NEW) {
                    byHandler.putAll(made.desc, byKind.get(literal.cst.toString()));
                }
            }
        }
    }

    Set<Value> ofKind(String apiVersion, String kind) {
        return BuiltInApi.schemaOf(apiVersion, kind)
                .map(schema -> Set.of(Value.of(schema)))
                .orElseGet(() -> byKind.get(apiVersion + "/" + kind));
    }

    /** Empty for any class but a view that has the name of a type. */
    Set<Value> ofView(Type type) {
        return type.getSort() == Type.OBJECT ? byView.get(type.getInternalName()) : Set.of();
    }

    /** The kind of the trees that are passed to a method which a strategy or a describer implements. Empty for any other. */
    Set<Value> ofHandler(Body body) {
        Set<Value> kinds = byHandler.get(body.owner.name);
        return kinds.isEmpty()
                        || code.declarations(
                                        code.ancestors(body.owner.name).stream().skip(1), body.signature)
                                .findAny()
                                .isEmpty()
                ? Set.of()
                : kinds;
    }

    /** What may stand under the keys in the objects. */
    Set<Value> children(Set<Value> objects, Set<Value> keys) {
        Set<Value> children = new LinkedHashSet<>();
        for (Value object : objects) {
            for (Value key : keys) {
                if (object instanceof Value.MapOf map) {
                    children.add(Value.of(map.element()));
                } else if (object == Value.Other.UNKNOWN
                        && key instanceof Value.Literal name
                        && ofAnyKind.containsKey(name.text())) {
                    children.addAll(ofAnyKind.get(name.text()));
                } else if (object instanceof Value.Typed && key instanceof Value.Literal name) {
                    object.schemaAt(name.text()).map(Value::of).ifPresent(children::add);
                } else if (object instanceof Value.Typed || object == Value.Other.UNKNOWN) {
                    children.add(Value.Other.UNKNOWN);
                }
            }
        }
        return children;
    }
}
