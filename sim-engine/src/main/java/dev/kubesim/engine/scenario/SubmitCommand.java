package dev.kubesim.engine.scenario;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;

/** {@code submit [--yes]}: ends the attempt. That cannot be undone, so a person at a screen is asked first. */
final class SubmitCommand implements Program {
    @Stored("submit")
    private record Confirming() {}

    private final Stage stage;

    SubmitCommand(Stage stage) {
        this.stage = stage;
    }

    @Override
    public Step run(Context context) {
        Optional<Object> phase = context.state(Object.class);
        if (phase.orElse(null) instanceof Requests.Asked asked) {
            return stage.requests().await(context, asked);
        } else if (!Confirmation.FLAGS.containsAll(context.arguments())) {
            throw new BadInputException("usage: submit [--yes]");
        } else if (!stage.isGraded()) {
            throw new BadInputException(ProgressCommand.NO_SCENARIO);
        }
        if (Confirmation.isWanted(context) && !stage.isVisitorTyping()) {
            if (phase.isEmpty()) {
                Confirmation.ask(context, "Hand in your work? Nothing that you do afterwards counts.");
            }
            if (!Confirmation.isGiven(context, "nothing was handed in")) {
                return Confirmation.await(new Confirming());
            }
        }
        return stage.requests().await(context, stage.requests().ask(context, "", ""));
    }

    @Override
    public List<Class<?>> states() {
        return List.of(Confirming.class, Requests.Asked.class);
    }
}
