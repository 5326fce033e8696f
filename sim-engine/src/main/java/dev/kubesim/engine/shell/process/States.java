package dev.kubesim.engine.shell.process;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.kernel.Stored;
import java.util.List;
import java.util.stream.Stream;

/** Ways to give a program its {@link Program#states}. */
public final class States {
    private static final ClassValue<List<Class<?>>> NESTED = new ClassValue<>() {
        @Override
        protected List<Class<?>> computeValue(Class<?> owner) {
            return Stream.of(owner.getDeclaredClasses())
                    .filter(nested -> nested.isAnnotationPresent(Stored.class))
                    .collect(ImmutableList.toImmutableList());
        }
    };

    private record Keeping(List<Class<?>> states, Program program) implements Program {
        @Override
        public Step run(Context context) {
            return program.run(context);
        }
    }

    private States() {}

    /** The {@link Stored} classes that are nested in this one. */
    public static List<Class<?>> nestedIn(Class<?> owner) {
        return NESTED.get(owner);
    }

    /** For a program that is a lambda. */
    public static Program keeping(List<Class<?>> states, Program program) {
        return new Keeping(states, program);
    }
}
