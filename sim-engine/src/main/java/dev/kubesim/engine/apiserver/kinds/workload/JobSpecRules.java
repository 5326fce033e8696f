package dev.kubesim.engine.apiserver.kinds.workload;

import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.kinds.pod.PodSpecRules;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Paths;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The rules of a Job's spec, which a CronJob's template must keep too. */
final class JobSpecRules {
    private static final int MAX_INDEXES = 100_000;
    private static final int MAX_FAILED_INDEXES_OF_MANY = 10_000;
    private static final int MAX_RULES = 20;
    private static final String NEEDS_INDEXED = "requires indexed completion mode";

    private JobSpecRules() {}

    static void check(Field spec) {
        WorkloadRules.counts(
                spec,
                "parallelism",
                "completions",
                "activeDeadlineSeconds",
                "backoffLimit",
                "ttlSecondsAfterFinished",
                "backoffLimitPerIndex",
                "maxFailedIndexes");
        if (spec.has("maxFailedIndexes")) {
            spec.at("backoffLimitPerIndex").requireSet("when maxFailedIndexes is specified");
        }
        spec.at("managedBy").ifSet(controller -> {
            Paths.domainPrefixed(controller);
            controller.atMostBytes(63);
        });
        spec.at("completionMode").oneOfIfSet("NonIndexed", "Indexed");
        boolean indexed = spec.at("completionMode").is("Indexed");
        if (indexed) {
            indexed(spec);
        } else if (!spec.has("completionMode") || spec.at("completionMode").is("NonIndexed")) {
            spec.at("backoffLimitPerIndex").ifSet(limit -> limit.invalid(NEEDS_INDEXED));
            spec.at("maxFailedIndexes").ifSet(limit -> limit.invalid(NEEDS_INDEXED));
        }
        Field failureRules = spec.at("podFailurePolicy").at("rules");
        failureRules.atMostItems(MAX_RULES);
        failureRules.items().forEach(rule -> failureRule(rule, spec));
        spec.at("successPolicy")
                .ifSet(policy ->
                        successPolicy(policy, indexed, spec.at("completions").number()));
        spec.at("podReplacementPolicy")
                .ifSet(policy -> policy.oneOf(
                        spec.has("podFailurePolicy") ? List.of("Failed") : List.of("Failed", "TerminatingOrFailed")));
        PodSpecRules.template(spec.at("template"));
        restartPolicy(spec.at("template").at("spec").at("restartPolicy"), spec.has("podFailurePolicy"));
    }

    private static void restartPolicy(Field policy, boolean hasFailurePolicy) {
        if (policy.is("Always")) {
            policy.required("valid values: \"OnFailure\", \"Never\"");
        } else if (!policy.is("OnFailure")) {
            policy.oneOf(List.of("OnFailure", "Never"));
        } else if (hasFailurePolicy) {
            policy.invalid("only \"Never\" is supported when podFailurePolicy is specified");
        }
    }

    private static void indexed(Field spec) {
        Field completions = spec.at("completions");
        Field maxFailed = spec.at("maxFailedIndexes");
        completions.requireSet("when completion mode is Indexed");
        atMost(spec.at("parallelism"), MAX_INDEXES, " when completion mode is Indexed");
        if (completions.isSet() && maxFailed.isSet() && maxFailed.number() > completions.number()) {
            maxFailed.invalid("must be less than or equal to completions");
        }
        atMost(maxFailed, MAX_INDEXES, "");
        if (completions.number() > MAX_INDEXES && spec.has("backoffLimitPerIndex")) {
            String when = " when completions are above " + MAX_INDEXES + " and used with backoff limit per index";
            maxFailed.requireSet("must be specified when completions is above " + MAX_INDEXES);
            atMost(spec.at("parallelism"), MAX_FAILED_INDEXES_OF_MANY, when);
            atMost(maxFailed, MAX_FAILED_INDEXES_OF_MANY, when);
        }
    }

    private static void atMost(Field count, int maximum, String when) {
        count.between(Long.MIN_VALUE, maximum, "must be less than or equal to " + maximum + when);
    }

    private static void failureRule(Field rule, Field spec) {
        Field action = rule.at("action");
        if (action.is("FailIndex") && !spec.has("backoffLimitPerIndex")) {
            action.invalid("requires the backoffLimitPerIndex to be set");
        } else if (action.require("valid values: [\"Count\" \"FailIndex\" \"FailJob\" \"Ignore\"]")) {
            action.oneOf(List.of("Count", "FailIndex", "FailJob", "Ignore"));
        }
        rule.at("onExitCodes")
                .ifSet(codes -> exitCodes(codes, new Pod(spec.at("template").object())));
        Field patterns = rule.at("onPodConditions");
        patterns.atMostItems(MAX_RULES);
        for (Field pattern : patterns.items()) {
            pattern.at("type").check(Format.QUALIFIED_NAME);
            if (pattern.at("status").require("valid values: [\"False\" \"True\" \"Unknown\"]")) {
                pattern.at("status").oneOf(List.of("False", "True", "Unknown"));
            }
        }
        if (rule.has("onExitCodes") && !patterns.isEmpty()) {
            rule.invalidWithoutValue("specifying both OnExitCodes and OnPodConditions is not supported");
        } else if (!rule.has("onExitCodes") && patterns.isEmpty()) {
            rule.invalidWithoutValue("specifying one of OnExitCodes and OnPodConditions is required");
        }
    }

    private static void exitCodes(Field requirement, Pod template) {
        if (requirement.at("operator").require("valid values: [\"In\" \"NotIn\"]")) {
            requirement.at("operator").oneOf(List.of("In", "NotIn"));
        }
        Field container = requirement.at("containerName");
        if (container.isSet()
                && Stream.concat(template.containers().stream(), template.initContainers().stream())
                        .noneMatch(known -> container.is(known.name()))) {
            container.invalid("must be one of the container or initContainer names in the pod template");
        }
        Field values = requirement.at("values");
        if (values.isEmpty()) {
            values.invalid(values.value(), "at least one value is required");
        }
        values.atMostItems(255);
        Set<String> seen = new TreeSet<>();
        for (Field value : values.items()) {
            if (value.number() == 0 && requirement.at("operator").is("In")) {
                value.invalid("must not be 0 for the In operator");
            }
            value.unique(seen);
        }
        if (!Comparators.isInOrder(values.items(), Comparator.comparingLong(Field::number))) {
            values.invalid("must be ordered");
        }
    }

    private static void successPolicy(Field policy, boolean indexed, long completions) {
        Field rules = policy.at("rules");
        if (!indexed) {
            policy.invalidStructure("batch.v1.SuccessPolicy", NEEDS_INDEXED);
            return;
        }
        rules.require("at least one rules must be specified when the successPolicy is specified");
        rules.atMostItems(MAX_RULES);
        for (Field rule : rules.items()) {
            rule.require("at least one of succeededCount or succeededIndexes must be specified");
            Field indexes = rule.at("succeededIndexes");
            indexes.atMostBytes(64 * 1024);
            long total = 0;
            try {
                total = countIndexes(indexes.text(), completions);
            } catch (BadInputException e) {
                indexes.invalid("error parsing succeededIndexes: " + e.getMessage());
            }
            Field count = rule.at("succeededCount");
            count.nonNegative();
            if (count.isSet() && count.number() > completions) {
                count.invalid(
                        "must be less than or equal to " + completions + " (the number of specified completions)");
            }
            if (indexes.isSet() && count.number() > total) {
                count.invalid("must be less than or equal to " + total
                        + " (the number of indexes in the specified succeededIndexes field)");
            }
        }
    }

    /** "1,3-5" has four. */
    private static long countIndexes(String intervals, long completions) {
        long total = 0;
        long last = -1;
        for (String interval :
                intervals.isEmpty() ? List.<String>of() : Splitter.on(',').splitToList(intervals)) {
            List<String> ends = Splitter.on('-').splitToList(interval);
            if (ends.size() > 2) {
                throw new BadInputException(
                        "the fragment " + GoStrings.quote(interval)
                                + " violates the requirement that an index interval can have at most two parts separated by '-'");
            }
            long first = nextIndex(ends.get(0), last, completions);
            last = ends.size() == 2 ? nextIndex(ends.get(1), first, completions) : first;
            total += last - first + 1;
        }
        return total;
    }

    private static long nextIndex(String text, long previous, long completions) {
        Long index = Longs.tryParse(text);
        if (index == null) {
            throw new BadInputException("cannot convert string to integer for index: " + GoStrings.quote(text));
        } else if (index >= completions) {
            throw new BadInputException("too large index: " + GoStrings.quote(text));
        } else if (index <= previous) {
            throw new BadInputException("non-increasing order, previous: " + previous + ", current: " + index);
        }
        return index;
    }
}
