package dev.kubesim.engine.keys;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** An instruction or a parameter of a method, with the steps that may have made each of its operands. */
final class TracedStep {
    /** What a call, a lambda or a method reference runs. */
    record Target(String owner, String name, String descriptor, boolean hasReceiver) {
        Type result() {
            return isConstructor() ? Type.getObjectType(owner) : Type.getReturnType(descriptor);
        }

        boolean isConstructor() {
            return name.equals("<init>");
        }

        /** The receiver comes first. */
        List<Type> parameters() {
            return Stream.concat(
                            hasReceiver ? Stream.of(Type.getObjectType(owner)) : Stream.empty(),
                            Stream.of(Type.getArgumentTypes(descriptor)))
                    .toList();
        }
    }

    /** A step that takes this one's value as an operand. */
    record Use(TracedStep step, int position) {}

    final Body body;
    final AbstractInsnNode instruction;
    final int line;

    /** Its place among the parameters, or -1 for an instruction. */
    final int parameter;

    final @Nullable Target target;
    final List<List<TracedStep>> operands = new ArrayList<>();
    final List<Use> uses = new ArrayList<>();

    TracedStep(Body body, AbstractInsnNode instruction, int line, int parameter) {
        this.body = body;
        this.instruction = instruction;
        this.line = line;
        this.parameter = parameter;
        this.target = targetOf(instruction);
    }

    private static @Nullable Target targetOf(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return new Target(call.owner, call.name, call.desc, call.getOpcode() != Opcodes.INVOKESTATIC);
        } else if (instruction instanceof InvokeDynamicInsnNode site
                && site.bsm.getOwner().endsWith("/LambdaMetafactory")
                && site.bsmArgs[1] instanceof Handle handle) {
            return new Target(
                    handle.getOwner(), handle.getName(), handle.getDesc(), handle.getTag() != Opcodes.H_INVOKESTATIC);
        }
        return null;
    }

    Target call() {
        return requireNonNull(target);
    }

    /** Its operands are only what it captures. The other arguments come from whoever runs it. */
    boolean isFunction() {
        return target != null && instruction instanceof InvokeDynamicInsnNode;
    }

    /** What made the value at a position among the target's parameters. Empty for one that a function does not capture. */
    List<TracedStep> operand(int position) {
        return position < operands.size() ? operands.get(position) : List.of();
    }

    /** For a step that makes an array: what is stored in it, in order. */
    List<List<TracedStep>> items() {
        return uses.stream()
                .filter(use -> use.position() == 0 && use.step().instruction.getOpcode() == Opcodes.AASTORE)
                .map(use -> use.step().operand(2))
                .toList();
    }

    @Override
    public String toString() {
        return body.owner.sourceFile + ":" + line;
    }
}
