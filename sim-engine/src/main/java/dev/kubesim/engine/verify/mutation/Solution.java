package dev.kubesim.engine.verify.mutation;

import com.google.common.base.Splitter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.scenario.Scenario;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An objective's solution, with what it did to the lab and what the student is told. */
public final class Solution {
    /** A longer one is cut into steps, but its values are left alone. */
    private static final int MAX_LENGTH_WITH_VALUES = 20_000;

    private final String script;
    private final Task task;
    private final LabObjects before;
    private final LabObjects after;
    private final Effect effect;
    private final List<SolutionStep> steps;
    private final List<Value> values;
    private final Set<String> mentioned;
    private final JsonObject givenFiles;
    private final Set<String> inLab = new TreeSet<>();

    /** Each key and value, as "key=value", of the objects that it changed, as they were. */
    private final Set<String> untouched = new TreeSet<>();

    public Solution(
            Scenario scenario, Scenario.Objective objective, LabObjects before, LabObjects after, Effect effect) {
        this.script = objective.solution();
        this.task = new Task(scenario);
        this.before = before;
        this.after = after;
        this.effect = effect;
        this.givenFiles = scenario.files();
        this.steps = SolutionStep.allOf(script).stream()
                .filter(step -> !step.onlyLooks())
                .toList();
        this.values = script.length() > MAX_LENGTH_WITH_VALUES
                ? List.of()
                : steps.stream().flatMap(step -> Values.of(step).stream()).toList();
        this.mentioned = Words.in(Stream.concat(
                        steps.stream().map(SolutionStep::wholeText),
                        Stream.of(objective.title(), objective.description()))
                .collect(Collectors.joining("\n")));
        scenario.files().forEach((path, text) -> inLab.addAll(Words.in(text.asText())));
        before.all().forEach(target -> {
            boolean isWritten = wrote(target);
            collect(
                    "",
                    target.object().json().updateIfPresent("metadata", metadata -> metadata.without("managedFields")),
                    isWritten);
        });
    }

    private void collect(String key, Json value, boolean isWritten) {
        if (value instanceof JsonObject object) {
            object.forEach((inner, field) -> collect(inner, field, isWritten && !inner.equals("status")));
        } else if (value instanceof JsonArray items) {
            items.forEach(item -> collect(key, item, isWritten));
        } else {
            inLab.add(value.asText());
            if (isWritten) {
                untouched.add(key + "=" + value.asText());
            }
        }
    }

    String script() {
        return script;
    }

    Task task() {
        return task;
    }

    LabObjects before() {
        return before;
    }

    LabObjects after() {
        return after;
    }

    /** Those that do more than wait or read. */
    List<SolutionStep> steps() {
        return steps;
    }

    /** The scalars, but for those that a manifest only repeats and the task does not state. */
    Stream<Value> values() {
        return values.stream().filter(value -> !value.isBlock() && (isNew(value) || isStated(value)));
    }

    /** The blocks that hold something new. */
    Stream<Value> blocks() {
        return values.stream()
                .filter(Value::isBlock)
                .filter(block -> values.stream()
                        .anyMatch(value -> !value.isBlock()
                                && isNew(value)
                                && value.span().start() >= block.span().start()
                                && value.span().end() <= block.span().end()));
    }

    private boolean isNew(Value value) {
        return !untouched.contains(value.key() + "=" + value.text());
    }

    /** Whether the task asks for this very value. */
    boolean isStated(Value value) {
        return task.states(value.text()) || (value.isCount() && task.spellsOut(value.text()));
    }

    /** Whether the student would find it in the lab. A value that is neither there nor stated is a free choice. */
    boolean isInLab(Value value) {
        return inLab.contains(value.text())
                || inLab.containsAll(Splitter.on(':').splitToList(value.text()));
    }

    Mutant with(String verb, Value value, String replacement) {
        return new Mutant(
                verb + " " + value.name(),
                script.substring(0, value.span().start())
                        + replacement
                        + script.substring(value.span().end()));
    }

    /** Those that it leaves in the student's home, and that the scenario does not put there. */
    Stream<String> newFiles() {
        return effect.files().entrySet().stream()
                .filter(file -> file.getValue() != Effect.GONE)
                .map(file -> file.getKey().substring(Effect.HOME.length()))
                .filter(path -> !givenFiles.has(path));
    }

    boolean wrote(Target target) {
        return effect.objects().containsKey(target.name());
    }

    /** Whether it gave the workload's containers another value of this. */
    boolean changed(Target workload, Function<Target, ?> part) {
        return wrote(workload)
                && !before.named(workload.name())
                        .map(part)
                        .equals(after.named(workload.name()).map(part));
    }

    /** Whether it wrote the workload, names it, or made it lose a Pod. */
    boolean concerns(Target workload) {
        return wrote(workload)
                || mentions(workload.object().name())
                || before.podsOf(workload).stream().anyMatch(this::wrote);
    }

    boolean mentions(String name) {
        return mentioned.contains(name);
    }

    boolean wroteAny(Kind<?>... kinds) {
        return Stream.concat(before.of(kinds), after.of(kinds)).anyMatch(this::wrote);
    }
}
