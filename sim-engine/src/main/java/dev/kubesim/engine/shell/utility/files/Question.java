package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Optional;

/** What {@code -i} asks. These utilities do all their work in one step, so the answer must be there already. */
final class Question {
    private Question() {}

    static boolean isAgreed(String question, Context context) {
        Optional<String> answer = context.stdin().readLine();
        if (answer.isEmpty() && !context.stdin().isAtEnd()) {
            throw new NotSimulatedException("waiting for the answer to -i is not simulated");
        }
        context.stderr().print(context.name() + ": " + question + "? ");
        return answer.filter(line -> line.startsWith("y") || line.startsWith("Y"))
                .isPresent();
    }
}
