package dev.kubesim.engine.apiserver.kinds.pod;

import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** The rules of what a Pod says about where it runs: affinity, spreading, tolerations and gates. */
public final class PlacementRules {
    public static final List<String> TAINT_EFFECTS = List.of("NoSchedule", "PreferNoSchedule", "NoExecute");

    static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
    static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

    private PlacementRules() {}

    static void affinity(Field affinity) {
        if (!affinity.isSet()) {
            return;
        }
        affinity.at("nodeAffinity").at(REQUIRED).ifSet(Selectors::node);
        for (Field preferred : affinity.at("nodeAffinity").at(PREFERRED).items()) {
            weight(preferred);
            Selectors.nodeTerm(preferred.at("preference"), false);
        }
        for (String kind : List.of("podAffinity", "podAntiAffinity")) {
            affinity.at(kind).at(REQUIRED).items().forEach(PlacementRules::podTerm);
            for (Field preferred : affinity.at(kind).at(PREFERRED).items()) {
                weight(preferred);
                podTerm(preferred.at("podAffinityTerm"));
            }
        }
    }

    static void schedulingGates(Field gates) {
        Set<String> names = new TreeSet<>();
        for (Field gate : gates.items()) {
            Field name = gate.holding(gate.at("name").text());
            name.check(Format.QUALIFIED_NAME);
            name.unique(names);
        }
    }

    static void spreadConstraints(Field constraints) {
        Multiset<String> pending = TreeMultiset.create(Lists.transform(constraints.items(), PlacementRules::identity));
        for (Field constraint : constraints.items()) {
            constraint.at("maxSkew").atLeast(1, "must be greater than zero");
            constraint.at("topologyKey").require("can not be empty");
            Field action = constraint.at("whenUnsatisfiable");
            action.oneOf(List.of("DoNotSchedule", "ScheduleAnyway"));
            if (pending.remove(identity(constraint), 1) > 1) {
                constraint
                        .pretendChild("{topologyKey, whenUnsatisfiable}", Json.of(identity(constraint)))
                        .duplicate();
            }
            constraint.at("minDomains").ifSet(domains -> {
                domains.atLeast(1, "must be greater than zero");
                if (!action.is("DoNotSchedule")) {
                    domains.invalid("can only use minDomains if whenUnsatisfiable=DoNotSchedule, not " + action.text());
                }
            });
            constraint.at("nodeAffinityPolicy").oneOfIfSet("Honor", "Ignore");
            constraint.at("nodeTaintsPolicy").oneOfIfSet("Honor", "Ignore");
            labelKeys(constraint.at("matchLabelKeys"), constraint);
            notInSelectorTwice(constraint);
            Selectors.label(constraint.at("labelSelector"));
        }
    }

    public static void tolerations(Field tolerations) {
        for (Field toleration : tolerations.items()) {
            Field operator = toleration.at("operator");
            Field effect = toleration.at("effect");
            toleration.at("key").checkUnlessEmpty(Format.QUALIFIED_NAME);
            if (toleration.at("key").isEmpty() && !operator.is("Exists")) {
                operator.invalid(
                        "operator must be Exists when `key` is empty, which means \"match all values and all keys\"");
            }
            if (toleration.has("tolerationSeconds") && !effect.is("NoExecute")) {
                effect.invalid("effect must be 'NoExecute' when `tolerationSeconds` is set");
            }
            String value = toleration.at("value").text();
            if (operator.isEmpty() || operator.is("Equal")) {
                if (!Format.LABEL_VALUE.accepts(value)) {
                    operator.invalid(value, String.join(";", Format.LABEL_VALUE.problems(value)));
                }
            } else if (!operator.is("Exists")) {
                operator.unsupported(List.of("Equal", "Exists"));
            } else if (!value.isEmpty()) {
                operator.invalid(value, "value must be empty when `operator` is 'Exists'");
            }
            if (!effect.isEmpty()) {
                effect.oneOf(TAINT_EFFECTS);
            }
        }
    }

    /** A new Pod's selectors gain a requirement for each of its own labels that their label keys name. */
    static JsonObject withLabelKeysMerged(JsonObject spec, JsonObject labels) {
        UnaryOperator<JsonObject> term =
                given -> merged(merged(given, "matchLabelKeys", "In", labels), "mismatchLabelKeys", "NotIn", labels);
        UnaryOperator<JsonObject> terms = holder -> holder.updateEach(REQUIRED, term)
                .updateEach(PREFERRED, preferred -> preferred.updateIfPresent("podAffinityTerm", term));
        return spec.updateEach("topologySpreadConstraints", term)
                .updateIfPresent(
                        "affinity",
                        affinity -> affinity.updateIfPresent("podAffinity", terms)
                                .updateIfPresent("podAntiAffinity", terms));
    }

    private static JsonObject merged(JsonObject term, String field, String operator, JsonObject labels) {
        JsonObject merged = term;
        for (String key : term.strings(field)) {
            if (labels.has(key)) {
                JsonObject requirement =
                        JsonObject.of("key", key, "operator", operator, "values", List.of(labels.get(key)));
                merged = merged.updateIfPresent(
                        "labelSelector",
                        selector -> selector.with(
                                "matchExpressions",
                                selector.array("matchExpressions").plus(requirement)));
            }
        }
        return merged;
    }

    private static String identity(Field constraint) {
        return "{" + constraint.at("topologyKey").text() + ", "
                + constraint.at("whenUnsatisfiable").text() + "}";
    }

    private static void weight(Field preferred) {
        preferred.at("weight").between(1, 100, "must be in the range 1-100");
    }

    private static void podTerm(Field term) {
        Selectors.label(term.at("labelSelector"));
        Selectors.label(term.at("namespaceSelector"));
        term.at("namespaces")
                .texts()
                .forEach(name -> term.pretendChild("namespace", Json.of(name)).check(Format.DNS_LABEL));
        labelKeys(term.at("matchLabelKeys"), term);
        labelKeys(term.at("mismatchLabelKeys"), term);
        notInSelectorTwice(term);
        for (Field key : term.at("matchLabelKeys").items()) {
            if (term.at("mismatchLabelKeys").texts().contains(key.text())) {
                key.invalid("exists in both matchLabelKeys and mismatchLabelKeys");
            }
        }
        term.at("topologyKey").require("can not be empty");
        term.at("topologyKey").check(Format.QUALIFIED_NAME);
    }

    private static void labelKeys(Field keys, Field term) {
        if (!keys.isEmpty() && !term.has("labelSelector")) {
            keys.forbidden("must not be specified when labelSelector is not set");
        } else {
            keys.items().forEach(key -> key.check(Format.QUALIFIED_NAME));
        }
    }

    /** Merging adds each key once, so only a second mention shows that the user named it too. */
    private static void notInSelectorTwice(Field term) {
        List<String> keys = term.at("matchLabelKeys").texts();
        Set<String> mentioned = new TreeSet<>(
                term.at("labelSelector").at("matchLabels").object().keys());
        for (JsonObject requirement : term.at("labelSelector").object().objects("matchExpressions")) {
            String key = requirement.string("key");
            if (!mentioned.add(key) && keys.contains(key)) {
                term.holding(keys)
                        .item(keys.lastIndexOf(key))
                        .invalid("exists in both matchLabelKeys and labelSelector");
            }
        }
    }
}
