package dev.kubesim.engine.scenario;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;

/** {@code hint [OBJECTIVE]}. Hints are not in the simulation, so it asks the host, which charges for the answer. */
final class HintCommand implements Program {
    /** A host answers at the same instant. In a copy that a library's user runs without a referee, nobody does. */
    private static final long PATIENCE_MILLIS = 1000;

    @Stored("hint")
    private record Asked(long deadlineMillis) {}

    private final Stage stage;

    HintCommand(Stage stage) {
        this.stage = stage;
    }

    @Override
    public Step run(Context context) {
        if (context.arguments().size() > 1
                || context.arguments().stream().anyMatch(argument -> argument.startsWith("-"))) {
            throw new BadInputException("usage: hint [OBJECTIVE]");
        }
        Asked asked = context.state(Asked.class).orElseGet(() -> ask(context));
        Optional<Stage.HintAnswer> answer = stage.takeHintAnswer();
        if (answer.isEmpty() && context.now() < asked.deadlineMillis()) {
            return Step.await(Wait.topic(Stage.HINT_TOPIC).or(Wait.until(asked.deadlineMillis())), asked);
        }
        if (answer.isEmpty() || answer.get().refused()) {
            throw new BadInputException(answer.map(Stage.HintAnswer::text).orElse(ProgressCommand.NO_SCENARIO));
        }
        context.stdout().print(answer.get().text() + "\n");
        return Step.exit(0);
    }

    private Asked ask(Context context) {
        if (!stage.isGraded()) {
            throw new BadInputException(ProgressCommand.NO_SCENARIO);
        }
        stage.wantHint(context.arguments().isEmpty() ? "" : context.arguments().get(0));
        return new Asked(context.now() + PATIENCE_MILLIS);
    }

    @Override
    public List<String> complete(Context context) {
        return stage.progress().stream()
                .flatMap(progress -> progress.objectives().stream())
                .map(Progress.Entry::id)
                .toList();
    }
}
