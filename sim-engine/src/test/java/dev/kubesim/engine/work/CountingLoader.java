package dev.kubesim.engine.work;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Loads a second copy of the engine and its libraries, in which every call and every round of a loop is tallied. */
final class CountingLoader extends ClassLoader {
    private static final String TALLY = Type.getInternalName(Tally.class);
    private static final Pattern COUNTED = Pattern.compile(
            "(dev\\.kubesim|dev\\.cel|cel|com\\.google|com\\.fasterxml|tools\\.jackson|org\\.yaml|org\\.antlr)\\..*");
    private static final Pattern SHARED = Pattern.compile(".*\\.work\\.(Tally|Trial)(\\$.*)?");
    private static final Set<String> STAND_INS = Arrays.stream(Tally.class.getMethods())
            .filter(method -> Modifier.isStatic(method.getModifiers()))
            .map((Method method) -> method.getName() + Type.getMethodDescriptor(method))
            .collect(Collectors.toSet());

    CountingLoader() {
        super(CountingLoader.class.getClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!COUNTED.matcher(name).matches() || SHARED.matcher(name).matches()) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        long before = Tally.read();
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            ClassWriter out = new ClassWriter(0);
            new ClassReader(in)
                    .accept(
                            new ClassVisitor(Opcodes.ASM9, out) {
                                @Override
                                public MethodVisitor visitMethod(
                                        int access, String method, String type, String signature, String[] thrown) {
                                    return new Counting(super.visitMethod(access, method, type, signature, thrown));
                                }
                            },
                            0);
            byte[] bytes = out.toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        } finally {
            Tally.forget(Tally.read() - before);
        }
    }

    private static final class Counting extends MethodVisitor {
        private final Set<Label> passed = new HashSet<>();

        Counting(MethodVisitor out) {
            super(Opcodes.ASM9, out);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            tick();
        }

        @Override
        public void visitLabel(Label label) {
            passed.add(label);
            super.visitLabel(label);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (passed.contains(target)) {
                tick();
            }
            super.visitJumpInsn(opcode, target);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            if (opcode != Opcodes.INVOKESTATIC && STAND_INS.contains(name + withReceiver(owner, type))) {
                super.visitMethodInsn(Opcodes.INVOKESTATIC, TALLY, name, withReceiver(owner, type), false);
            } else {
                super.visitMethodInsn(opcode, owner, name, type, isInterface);
            }
        }

        /** A method reference, such as {@code names::contains}. */
        @Override
        public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... arguments) {
            Object[] changed = Arrays.stream(arguments)
                    .map(argument -> argument instanceof Handle method
                                    && STAND_INS.contains(
                                            method.getName() + withReceiver(method.getOwner(), method.getDesc()))
                                    && (type.startsWith("()") || type.startsWith("(L" + method.getOwner() + ";"))
                            ? new Handle(
                                    Opcodes.H_INVOKESTATIC,
                                    TALLY,
                                    method.getName(),
                                    withReceiver(method.getOwner(), method.getDesc()),
                                    false)
                            : argument)
                    .toArray();
            super.visitInvokeDynamicInsn(name, type, bootstrap, changed);
        }

        private static String withReceiver(String owner, String type) {
            return "(L" + owner + ";" + type.substring(1);
        }

        private void tick() {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, TALLY, "tick", "()V", false);
        }
    }
}
