package dev.kubesim.engine.scenario;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.List;

/** {@code answer OBJECTIVE TEXT}. The right answer is not in the simulation, so it asks the referee. */
final class AnswerCommand implements Program {
    private final Stage stage;

    AnswerCommand(Stage stage) {
        this.stage = stage;
    }

    @Override
    public Step run(Context context) {
        return stage.requests()
                .await(context, context.state(Requests.Asked.class).orElseGet(() -> ask(context)));
    }

    private Requests.Asked ask(Context context) {
        List<String> arguments = context.arguments();
        if (arguments.size() < 2
                || arguments.get(0).isEmpty()
                || arguments.get(0).startsWith("-")) {
            throw new BadInputException("usage: answer OBJECTIVE TEXT");
        } else if (!stage.isGraded()) {
            throw new BadInputException(ProgressCommand.NO_SCENARIO);
        }
        return stage.requests()
                .ask(
                        context,
                        Texts.truncate(arguments.get(0), Answers.MAX_LENGTH, ""),
                        Answers.checked(String.join(" ", arguments.subList(1, arguments.size()))));
    }

    @Override
    public List<Class<?>> states() {
        return List.of(Requests.Asked.class);
    }

    @Override
    public List<String> complete(Context context) {
        return stage.progress().stream()
                .flatMap(progress -> progress.objectives().stream())
                .filter(entry -> entry.question() != null)
                .map(Progress.Entry::id)
                .toList();
    }
}
