package dev.kubesim.engine.scenario;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;

/**
 * {@code hint [--yes] [OBJECTIVE]}. Hints are not in the simulation, so it asks the host, which charges for the answer. A
 * person at a screen confirms the price first.
 */
final class HintCommand implements Program {
    /** A host answers at the same instant. In a copy that a library's user runs without a referee, nobody does. */
    private static final long PATIENCE_MILLIS = 1000;

    @Stored("hint")
    private record Asked(long deadlineMillis) {}

    /** @param taken how many of the objective's hints had been bought */
    @Stored("hint-offer")
    private record Offer(String objective, int taken, int cost) {
        static Optional<Offer> of(Progress.Entry entry) {
            return Optional.ofNullable(entry.nextHintCost())
                    .map(cost -> new Offer(entry.id(), entry.hints().size(), cost));
        }
    }

    private final Stage stage;

    HintCommand(Stage stage) {
        this.stage = stage;
    }

    @Override
    public Step run(Context context) {
        Object phase = context.state(Object.class).orElse(null);
        if (phase instanceof Asked asked) {
            return await(context, asked);
        } else if (phase instanceof Offer offer) {
            return confirm(context, offer);
        }
        List<String> named = context.arguments().stream()
                .filter(argument -> !Confirmation.FLAGS.contains(argument))
                .toList();
        if (named.size() > 1 || named.stream().anyMatch(argument -> argument.startsWith("-"))) {
            throw new BadInputException("usage: hint [--yes] [OBJECTIVE]");
        } else if (!stage.isGraded()) {
            throw new BadInputException(ProgressCommand.NO_SCENARIO);
        }
        String objective = named.isEmpty() ? "" : named.get(0);
        return Confirmation.isWanted(context) && !stage.isVisitorTyping()
                ? offer(context, objective)
                : buy(context, objective);
    }

    /** The host is given the objective's id, since by the end of the instant another could be the first that is open. */
    private Step offer(Context context, String objective) {
        Optional<Progress.Entry> shown = stage.progress().orElseThrow().objectives().stream()
                .filter(entry -> objective.isEmpty()
                        ? entry.status() == Progress.Status.OPEN
                        : entry.id().equals(objective))
                .findFirst();
        if (shown.filter(entry -> entry.status() == Progress.Status.LOCKED).isPresent()) {
            throw new BadInputException("the objective \"" + objective + "\" is locked");
        }
        Offer offer = shown.filter(entry -> entry.status() == Progress.Status.OPEN)
                .flatMap(Offer::of)
                .orElse(null);
        if (offer == null || offer.cost() == 0) {
            return buy(context, shown.map(Progress.Entry::id).orElse(objective));
        }
        Confirmation.ask(
                context,
                "The next hint for \"" + offer.objective() + "\" costs " + offer.cost()
                        + (offer.cost() == 1 ? " point" : " points") + ". Take it?");
        return confirm(context, offer);
    }

    private Step confirm(Context context, Offer offer) {
        if (!Confirmation.isGiven(context, "no hint was taken")) {
            return Confirmation.await(offer);
        }
        Optional<Offer> present = stage.progress()
                .flatMap(progress -> progress.entry(offer.objective()))
                .flatMap(Offer::of);
        if (!present.equals(Optional.of(offer))) {
            throw new BadInputException("that is no longer the next hint, so nothing was paid");
        }
        return buy(context, offer.objective());
    }

    private Step buy(Context context, String objective) {
        stage.wantHint(objective);
        return await(context, new Asked(context.now() + PATIENCE_MILLIS));
    }

    private Step await(Context context, Asked asked) {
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

    @Override
    public List<String> complete(Context context) {
        return stage.progress().stream()
                .flatMap(progress -> progress.objectives().stream())
                .map(Progress.Entry::id)
                .toList();
    }
}
