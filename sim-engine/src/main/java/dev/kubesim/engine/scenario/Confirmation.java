package dev.kubesim.engine.scenario;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;

/** Asks a person at a screen before what cannot be undone. A script that has no screen is not asked. */
final class Confirmation {
    static final List<String> FLAGS = List.of("-y", "--yes");

    private Confirmation() {}

    static boolean isWanted(Context context) {
        return context.arguments().stream().noneMatch(FLAGS::contains)
                && context.tty().filter(tty -> tty.isReadBy(0)).isPresent();
    }

    static void ask(Context context, String question) {
        context.stderr().print(question + " [y/N] ");
    }

    /**
     * False until the person has replied.
     *
     * @throws BadInputException with the refusal, unless they say yes
     */
    static boolean isGiven(Context context, String refusal) {
        Optional<String> line = context.stdin().readLine();
        if (line.isEmpty() && !context.stdin().isAtEnd()) {
            return false;
        } else if (!Answers.isAmong(line.orElse(""), List.of("y", "yes"))) {
            throw new BadInputException(refusal);
        }
        return true;
    }

    static Step await(Record state) {
        return Step.await(Wait.input(0, Wait.Need.LINE), state);
    }
}
