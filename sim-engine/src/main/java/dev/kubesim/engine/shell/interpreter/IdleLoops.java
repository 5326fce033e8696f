package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.shell.syntax.Command;
import dev.kubesim.engine.shell.syntax.Word;
import java.util.List;
import java.util.stream.Collectors;

/** Knows the loops that people write in order to use a core: they never end, and leave nothing behind. */
final class IdleLoops {
    private static final ImmutableSet<String> TRUE = ImmutableSet.of(":", "true", "/bin/true", "[ 1 ]", "[ true ]");
    private static final ImmutableSet<String> HARMLESS =
            ImmutableSet.of(":", "true", "echo", "printf", "let", "expr", "date", "md5sum", "sha256sum");

    private IdleLoops() {}

    static boolean isIdle(Command.While loop) {
        String condition = constantText(loop.condition());
        return (loop.untilSuccess() ? condition.equals("false") : TRUE.contains(condition)) && isHarmless(loop.body());
    }

    static boolean isIdle(Command.CountingFor loop) {
        return loop.condition().parts().isEmpty() && isHarmless(loop.body());
    }

    private static String constantText(Command command) {
        if (command instanceof Command.Sequence sequence && sequence.commands().size() == 1) {
            return constantText(sequence.commands().get(0));
        }
        return Command.bare(command) instanceof Command.Simple simple
                        && simple.words().size() <= 3
                ? simple.words().stream()
                        .map(word -> word.plainText().orElse("?"))
                        .collect(Collectors.joining(" "))
                : "";
    }

    private static boolean isHarmless(Command command) {
        if (command instanceof Command.Typed typed) {
            return isHarmless(typed.body());
        } else if (command instanceof Command.Sequence sequence) {
            return sequence.commands().stream().allMatch(IdleLoops::isHarmless);
        } else if (command instanceof Command.Pipeline pipeline) {
            return pipeline.stages().stream().allMatch(IdleLoops::isHarmless);
        } else if (command instanceof Command.Simple simple) {
            return simple.assignments().stream().allMatch(assignment -> isNumber(assignment))
                    && simple.redirects().stream()
                            .allMatch(redirect -> redirect.target()
                                    .word()
                                    .plainText()
                                    .filter(List.of("/dev/null", "1", "2")::contains)
                                    .isPresent())
                    && (simple.words().isEmpty()
                            || simple.words()
                                    .get(0)
                                    .plainText()
                                    .filter(HARMLESS::contains)
                                    .isPresent());
        }
        return command instanceof Command.Calculation;
    }

    private static boolean isNumber(Word.Assignment assignment) {
        return !assignment.appends()
                && assignment.subscript() == null
                && assignment.value().parts().stream()
                        .allMatch(part -> part instanceof Word.Arithmetic || part instanceof Word.Literal);
    }
}
