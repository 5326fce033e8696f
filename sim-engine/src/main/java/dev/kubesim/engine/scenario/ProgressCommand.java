package dev.kubesim.engine.scenario;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.Optional;

/** {@code progress}: the objectives, what each still lacks, and the messages so far. */
final class ProgressCommand implements Program {
    static final String NO_SCENARIO = "this lab has no scenario, so it is ungraded";

    private final Stage stage;

    ProgressCommand(Stage stage) {
        this.stage = stage;
    }

    @Override
    public Step run(Context context) {
        if (!context.arguments().isEmpty()) {
            throw new BadInputException("takes no arguments");
        }
        StringBuilder text = new StringBuilder();
        Optional<Progress> progress = stage.progress();
        if (progress.isPresent() && !stage.isGraded()) {
            text.append("This lab is ungraded. It is a copy of a lab of \""
                    + progress.get().title()
                    + "\", without that scenario:\nnothing checks its objectives, and it has no score or hints.\n");
        } else if (progress.isPresent()) {
            text.append(progress.get().title() + ": " + progress.get().score() + " of "
                    + progress.get().maxScore() + " points\n\n");
            progress.get().objectives().forEach(entry -> text.append(lines(entry, context.now())));
        } else if (stage.messages().isEmpty()) {
            throw new BadInputException(NO_SCENARIO);
        }
        if (!stage.messages().isEmpty()) {
            text.append("\nMessages:\n");
            stage.messages().forEach(message -> text.append("  " + message + "\n"));
        }
        context.stdout().print(text.toString());
        return Step.exit(0);
    }

    private static String lines(Progress.Entry entry, long nowMillis) {
        String mark = switch (entry.status()) {
            case DONE -> "[done]  ";
            case OPEN -> "[open]  ";
            case LOCKED -> "[locked]";
        };
        Long since = entry.holdingSinceMillis();
        String note = since == null
                ? entry.missing()
                : "Holding: " + (nowMillis - since) / 1000 + " of " + entry.holdSeconds() + " s.";
        return mark + " " + entry.id() + ": " + entry.title() + " (" + entry.points() + ")\n"
                + (note.isEmpty() ? "" : "         " + note + "\n");
    }
}
