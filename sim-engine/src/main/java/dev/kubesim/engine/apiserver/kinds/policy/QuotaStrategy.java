package dev.kubesim.engine.apiserver.kinds.policy;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.ResourceNames;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The rules of a ResourceQuota. */
public final class QuotaStrategy extends KindRules {
    private static final List<String> POD_SCOPES =
            List.of("Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "CrossNamespacePodAffinity");
    private static final List<String> CLASS_SCOPES = List.of("PriorityClass", "VolumeAttributesClass");
    private static final List<String> OF_PODS =
            List.of("pods", "cpu", "memory", "limits.cpu", "limits.memory", "requests.cpu", "requests.memory");

    public QuotaStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject quota) {
        return quota.update("spec", spec -> spec.updateIfPresent("hard", Defaults::roundedUp));
    }

    @Override
    public JsonObject prepare(JsonObject quota, Write write) {
        return write.old() == null ? quota.with("status", JsonObject.EMPTY) : quota;
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        Field hard = spec.at("hard");
        amounts(hard);
        Field scopes = spec.at("scopes");
        scopes.texts().forEach(scope -> scope(scope, hard, scopes::invalid));
        conflicts(scopes.texts(), scopes::invalid);
        Field expressions = spec.at("scopeSelector").at("matchExpressions");
        Consumer<String> blameSelector = detail ->
                expressions.holding(spec.at("scopeSelector").value()).invalidStructure("core.v1.ScopeSelector", detail);
        for (Field item : expressions.items()) {
            Field expression = expressions.holding(item.value());
            Field name = expression.at("scopeName");
            scope(name.text(), hard, isKnown(name.text()) ? blameSelector : name::invalid);
            operands(expression);
        }
        conflicts(
                expressions.items().stream()
                        .map(expression -> expression.at("scopeName").text())
                        .toList(),
                blameSelector);
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        Field scopes = root.at("spec").at("scopes");
        if (!new TreeSet<>(scopes.texts())
                .equals(new TreeSet<>(old.object("spec").strings("scopes")))) {
            scopes.immutable(old.object("spec").get("scopes"));
        }
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        amounts(root.at("status").at("hard"));
        amounts(root.at("status").at("used"));
    }

    private static void amounts(Field amounts) {
        for (Field amount : amounts.entries()) {
            ResourceNames.checkInQuota(amount.holding(amount.key()));
            ResourceNames.checkAmount(amount);
        }
    }

    private static boolean isKnown(String scope) {
        return POD_SCOPES.contains(scope) || CLASS_SCOPES.contains(scope);
    }

    private static void scope(String scope, Field hard, Consumer<String> blame) {
        if (!isKnown(scope)) {
            blame.accept("unsupported scope");
            return;
        }
        List<String> allowed = switch (scope) {
            case "BestEffort" -> List.of("pods");
            case "VolumeAttributesClass" -> List.of("persistentvolumeclaims", "requests.storage");
            default -> OF_PODS;
        };
        if (hard.object().keys().stream()
                .anyMatch(name -> ResourceNames.isStandardInQuota(name) && !allowed.contains(name))) {
            blame.accept("unsupported scope applied to resource");
        }
    }

    private static void conflicts(List<String> scopes, Consumer<String> blame) {
        if (Stream.of("BestEffort", "Terminating")
                .anyMatch(scope -> scopes.contains(scope) && scopes.contains("Not" + scope))) {
            blame.accept("conflicting scopes");
        }
    }

    private static void operands(Field expression) {
        Field name = expression.at("scopeName");
        Field operator = expression.at("operator");
        Field values = expression.at("values");

        if (POD_SCOPES.contains(name.text()) && !operator.is("Exists")) {
            operator.invalid(
                    "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating,"
                            + " ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or"
                            + " ResourceQuotaScopeCrossNamespacePodAffinity");
        }
        switch (operator.text()) {
            case "In", "NotIn" ->
                values.require("must be at least one value when `operator` is 'In' or 'NotIn' for scope selector");
            case "Exists", "DoesNotExist" ->
                values.ifSet(given -> given.invalid(
                        "must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector"));
            default -> operator.invalid("not a valid selector operator");
        }
    }
}
