package dev.kubesim.engine.keys;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** One method as a graph of steps. Local variables and the stack are gone from it. */
final class Body {
    final ClassNode owner;
    final TracedStep.Target signature;
    final List<TracedStep> parameters = new ArrayList<>();
    final List<TracedStep> steps = new ArrayList<>();
    final List<TracedStep> returned = new ArrayList<>();

    Body(ClassNode owner, MethodNode method) throws AnalyzerException {
        this.owner = owner;
        this.signature =
                new TracedStep.Target(owner.name, method.name, method.desc, (method.access & Opcodes.ACC_STATIC) == 0);
        Map<AbstractInsnNode, TracedStep> byInstruction = new HashMap<>();
        Recorder recorder = new Recorder(byInstruction);
        new Analyzer<>(recorder).analyze(owner.name, method);
        int line = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            line = instruction instanceof LineNumberNode number ? number.line : line;
            steps.add(new TracedStep(this, instruction, line, -1));
            byInstruction.put(instruction, Iterables.getLast(steps));
        }
        for (TracedStep step : steps) {
            for (SourceValue value : recorder.operands.getOrDefault(step.instruction, List.of())) {
                List<TracedStep> makers = value.insns.stream()
                        .map(maker -> requireNonNull(byInstruction.get(maker)))
                        .sorted(Comparator.comparingInt(maker -> maker.parameter >= 0
                                ? maker.parameter
                                : method.instructions.indexOf(maker.instruction)))
                        .toList();
                makers.forEach(maker -> maker.uses.add(new TracedStep.Use(step, step.operands.size())));
                step.operands.add(makers);
            }
            if (step.instruction.getOpcode() == Opcodes.ARETURN) {
                returned.addAll(step.operand(0));
            }
        }
    }

    /** Notes each instruction's operands. The analyzer's last visit has them all. */
    private final class Recorder extends SourceInterpreter {
        final Map<AbstractInsnNode, List<? extends SourceValue>> operands = new HashMap<>();
        private final Map<AbstractInsnNode, TracedStep> byInstruction;

        Recorder(Map<AbstractInsnNode, TracedStep> byInstruction) {
            super(Opcodes.ASM9);
            this.byInstruction = byInstruction;
        }

        @Override
        public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            TracedStep step = new TracedStep(Body.this, new InsnNode(Opcodes.NOP), 0, parameters.size());
            parameters.add(step);
            byInstruction.put(step.instruction, step);
            return new SourceValue(type.getSize(), step.instruction);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            return value;
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
            operands.put(instruction, List.of(value));
            return super.unaryOperation(instruction, value);
        }

        @Override
        public SourceValue binaryOperation(AbstractInsnNode instruction, SourceValue first, SourceValue second) {
            operands.put(instruction, List.of(first, second));
            return super.binaryOperation(instruction, first, second);
        }

        @Override
        public SourceValue ternaryOperation(
                AbstractInsnNode instruction, SourceValue first, SourceValue second, SourceValue third) {
            operands.put(instruction, List.of(first, second, third));
            return super.ternaryOperation(instruction, first, second, third);
        }

        @Override
        public SourceValue naryOperation(AbstractInsnNode instruction, List<? extends SourceValue> values) {
            operands.put(instruction, values);
            return super.naryOperation(instruction, values);
        }
    }
}
