package dev.kubesim.engine.scenario;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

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
            text.append(heading(progress.get()) + "\n\n");
            progress.get().objectives().forEach(entry -> text.append(lines(entry, progress.get(), context.now())));
            text.append(progress.get().constraints().isEmpty() ? "" : "\nThroughout:\n");
            progress.get().constraints().forEach(constraint -> text.append(lines(constraint)));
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

    private static String heading(Progress progress) {
        String score = progress.isWithheld()
                ? progress.maxScore() + " points. This is an exam, so your score is not shown."
                : progress.score() + " of " + progress.maxScore() + " points";
        return progress.title() + ": " + score + (progress.isSubmitted() ? "\nHanded in: the score is final." : "");
    }

    private static String lines(Progress.Entry entry, Progress progress, long nowMillis) {
        String mark = switch (entry.status()) {
            case DONE -> "[done]  ";
            case OPEN -> progress.isWithheld() ? "[task]  " : "[open]  ";
            case LOCKED -> "[locked]";
        };
        boolean isOpen = entry.status() == Progress.Status.OPEN;
        List<String> notes = new ArrayList<>();
        if (isOpen) {
            notes.add(entry.description());
            entry.parts()
                    .forEach(part -> notes.add((part.isWon() ? "[x] " : progress.isWithheld() ? "- " : "[ ] ")
                            + part.name() + " (" + part.points() + ")"));
            Optional.ofNullable(entry.question())
                    .ifPresent(question -> notes.addAll(lines(question, entry.id(), progress)));
        }
        Long since = entry.holdingSinceMillis();
        notes.add(
                since == null
                        ? entry.missing()
                        : "Holding: " + (nowMillis - since) / 1000 + " of " + entry.holdSeconds() + " s.");
        if (entry.trial() == Progress.Trial.FAILED) {
            notes.add("That happened in a copy of your lab, which you can open from the objective in the console.");
        } else if (entry.isJudgedAtSubmission() && !progress.isSubmitted()) {
            notes.add("This is judged when you type: submit");
        }
        String points = (isOpen && entry.earned() > 0 ? entry.earned() + " of " : "") + entry.points();
        return mark + " " + entry.id() + ": " + entry.title() + " (" + points + ")\n" + indented(notes);
    }

    private static List<String> lines(Progress.Question question, String objective, Progress progress) {
        List<String> lines = new ArrayList<>(List.of(question.text()));
        question.choices().forEach(choice -> lines.add("  - " + choice));
        if (!question.given().isEmpty()) {
            lines.add("Your answer: " + Iterables.getLast(question.given()));
        }
        if (question.triesLeft() > 0 && !progress.isSubmitted() && !Boolean.TRUE.equals(question.isRight())) {
            lines.add("Type: answer " + objective + " TEXT (" + Answers.triesLeft(question.triesLeft()) + ")");
        }
        return lines;
    }

    private static String lines(Progress.Constraint constraint) {
        boolean isBroken = constraint.state() == Progress.Constraint.State.BROKEN;
        return (isBroken ? "[broken] " : "[rule]   ") + constraint.id() + ": " + constraint.title() + " ("
                + (isBroken ? "cost " : "would cost ") + constraint.cost() + ")\n"
                + indented(List.of(constraint.message()));
    }

    private static String indented(List<String> notes) {
        return notes.stream()
                .flatMap(String::lines)
                .map(line -> ("         " + line).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }
}
