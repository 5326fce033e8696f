package dev.kubesim.engine.keys;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Compiled classes, with who calls each method and what is stored in each field. */
final class Code {
    private final Map<String, ClassNode> classes = new LinkedHashMap<>();
    private final Map<String, Body> bodies = new LinkedHashMap<>();
    private final Map<String, Set<String>> ancestors = new HashMap<>();
    private final ListMultimap<String, Body> overrides =
            MultimapBuilder.hashKeys().arrayListValues().build();
    private final ListMultimap<Body, TracedStep> callers =
            MultimapBuilder.hashKeys().arrayListValues().build();
    private final ListMultimap<String, TracedStep> stores =
            MultimapBuilder.hashKeys().arrayListValues().build();
    private final List<TracedStep> calls = new ArrayList<>();

    Code(List<Path> classFiles) throws IOException, AnalyzerException {
        for (Path file : classFiles) {
            ClassNode type = new ClassNode();
            new ClassReader(Files.readAllBytes(file)).accept(type, ClassReader.SKIP_FRAMES);
            classes.put(type.name, type);
            for (MethodNode method : type.methods) {
                if (method.instructions.size() > 0) {
                    bodies.put(type.name + "." + method.name + method.desc, new Body(type, method));
                }
            }
        }
        for (Body body : bodies.values()) {
            if (body.signature.hasReceiver()
                    && !body.signature.isConstructor()
                    && !body.signature.name().startsWith("lambda$")) {
                ancestors(body.owner.name).stream()
                        .skip(1)
                        .filter(classes::containsKey)
                        .forEach(above -> overrides.put(idIn(above, body.signature), body));
            }
        }
        bodies.values().forEach(body -> body.steps.forEach(this::index));
    }

    private void index(TracedStep step) {
        if (step.target != null) {
            calls.add(step);
            targets(step).forEach(body -> callers.put(body, step));
        } else if (step.instruction instanceof FieldInsnNode field
                && (field.getOpcode() == Opcodes.PUTFIELD || field.getOpcode() == Opcodes.PUTSTATIC)) {
            stores.putAll(field.owner + "." + field.name, Iterables.getLast(step.operands));
        }
    }

    private static String idIn(String owner, TracedStep.Target method) {
        return owner + "." + method.name() + method.descriptor();
    }

    /** The class itself comes first. */
    Set<String> ancestors(String name) {
        Set<String> all = ancestors.get(name);
        if (all == null) {
            all = new LinkedHashSet<>(List.of(name));
            ClassNode type = classes.get(name);
            for (String above :
                    type == null ? List.<String>of() : Iterables.concat(List.of(type.superName), type.interfaces)) {
                all.addAll(ancestors(above));
            }
            ancestors.put(name, all);
        }
        return all;
    }

    boolean has(String name) {
        return classes.containsKey(name);
    }

    boolean isA(String name, Class<?> type) {
        return ancestors(name).contains(Type.getInternalName(type));
    }

    Collection<ClassNode> classes() {
        return classes.values();
    }

    /** Every call, lambda and method reference. */
    List<TracedStep> calls() {
        return calls;
    }

    /** The methods that a call may run. None for a library's. */
    List<Body> targets(TracedStep step) {
        TracedStep.Target call = step.call();
        Stream<Body> inherited = ancestors(call.owner()).stream()
                .flatMap(above -> Stream.ofNullable(bodies.get(idIn(above, call))))
                .limit(1);
        return Stream.concat(
                        inherited,
                        step.instruction.getOpcode() == Opcodes.INVOKESPECIAL
                                ? Stream.empty()
                                : overrides.get(idIn(call.owner(), call)).stream())
                .toList();
    }

    List<TracedStep> callers(Body body) {
        return callers.get(body);
    }

    List<TracedStep> storedIn(FieldInsnNode field) {
        return ancestors(field.owner).stream()
                .flatMap(owner -> stores.get(owner + "." + field.name).stream())
                .toList();
    }

    /** Where these classes declare the method. */
    Stream<MethodNode> declarations(Stream<String> owners, TracedStep.Target method) {
        return owners.flatMap(name -> Stream.ofNullable(classes.get(name)))
                .flatMap(type -> type.methods.stream())
                .filter(declared -> declared.name.equals(method.name()) && declared.desc.equals(method.descriptor()));
    }
}
