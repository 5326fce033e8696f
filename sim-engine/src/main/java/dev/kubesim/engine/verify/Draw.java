package dev.kubesim.engine.verify;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.referee.JudgedLab;
import dev.kubesim.engine.referee.Referee;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.verify.Verification.FailedCheck;
import dev.kubesim.engine.verify.Verification.Fault;
import dev.kubesim.engine.verify.Verification.Mode;
import dev.kubesim.engine.verify.Verification.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A scenario with one seed and one value of each variable, and where its plays report. */
final class Draw {
    /** A shorter value is too likely to be in a name by chance. */
    private static final int MIN_TRACED_LENGTH = 3;

    private final Scenario scenario;
    private final long seed;
    private final Findings findings;
    private final BooleanSupplier isCancelled;

    Draw(Scenario scenario, long seed, Findings findings, BooleanSupplier isCancelled) {
        this.isCancelled = isCancelled;
        this.scenario = scenario;
        this.seed = seed;
        this.findings = findings;
    }

    Scenario scenario() {
        return scenario;
    }

    /** With only so many of its objectives. Each of the rest requires itself, and so stays locked. */
    Scenario openingOnly(int count) {
        List<Scenario.Objective> all = scenario.objectives();
        return scenario.withObjectives(Stream.concat(
                        all.stream().limit(count),
                        all.stream().skip(count).map(locked -> locked.withRequires(List.of(locked.id()))))
                .toList());
    }

    Findings findings() {
        return findings;
    }

    /** The lab in which its student starts; empty, and reported, if there is none. */
    Optional<JudgedLab> setUp(Function<Settings, JudgedLab> starter) {
        try {
            return Optional.of(Referee.setUp(
                    scenario,
                    starter.apply(
                            scenario.settings(seed, Settings.withSeed(seed).startMillis()))));
        } catch (BadInputException refusal) {
            report(Mode.PROMPT, Fault.SETUP_FAILED, "", String.valueOf(refusal.getMessage()), List.of());
            return Optional.empty();
        }
    }

    /** In a copy of the lab that was set up. */
    Play begin(JudgedLab start, Scenario version) {
        return new Play(start.fork(), version, Ledger.EMPTY, isCancelled);
    }

    void report(Mode mode, Fault fault, String objective, String message, List<FailedCheck> checks) {
        findings.add(new Problem(mode, seed, scenario.values(), fault, objective, message, checks));
    }

    /** The choices that make another task of it, such as a fault, and not merely give it other names. */
    Stream<String> situations() {
        return scenario.values().toMap().entrySet().stream()
                .filter(entry -> entry.getValue() instanceof JsonObject
                        || entry.getValue().asText().contains(" "))
                .map(entry ->
                        entry.getKey() + "=" + withVariables(entry.getValue().toString(), entry.getKey()));
    }

    /** "delete deployment/${{ app }}", which is right for every draw. */
    String withVariables(String name) {
        return withVariables(name, "");
    }

    private String withVariables(String text, String except) {
        Map<String, String> references = new TreeMap<>();
        scenario.values().without(except).forEach((name, value) -> {
            if (value instanceof JsonObject fields) {
                fields.forEach((field, part) -> references.putIfAbsent(part.asText(), name + "." + field));
            } else {
                references.put(value.asText(), name);
            }
        });
        references
                .keySet()
                .removeIf(value -> value.length() < MIN_TRACED_LENGTH || !value.matches("\\w([\\w.-]*\\w)?"));
        if (references.isEmpty()) {
            return text;
        }
        String anyValue = references.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "\\b(", ")\\b"));
        StringBuilder traced = new StringBuilder();
        int from = 0;
        for (Matcher value = Pattern.compile(anyValue).matcher(text); value.find(); from = value.end()) {
            traced.append(text, from, value.start())
                    .append("${{ ")
                    .append(references.get(value.group()))
                    .append(" }}");
        }
        return traced.append(text, from, text.length()).toString();
    }
}
