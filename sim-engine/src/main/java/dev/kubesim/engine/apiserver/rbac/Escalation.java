package dev.kubesim.engine.apiserver.rbac;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.rules.Access;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Keeps a user from granting, through a role or a binding, what they may not do themselves. */
public final class Escalation implements AdmissionPlugin {
    private static final String GROUP = Kinds.ROLE.group();
    /** A rule multiplies out into groups, resources, verbs and names; a few hundred is a large role. */
    private static final int MAX_GRANTS = 100_000;

    @Override
    public boolean handles(Write write) {
        return write.kind().group().equals(GROUP)
                && write.operation() != Write.Operation.DELETE
                && !Authorizer.isSuperuser(write.user());
    }

    /** Upstream checks this after mutating admission and before validation, so it is a mutation that changes nothing. */
    @Override
    public JsonObject mutate(JsonObject object, Write write) {
        JsonObject old = write.old();
        if (old != null && withoutOwnership(old).equals(withoutOwnership(object))) {
            return object;
        }
        if (write.kind().name().endsWith("Binding")) {
            checkBinding(object.object("roleRef"), write);
        } else if (!may(
                "escalate",
                write.kind().plural(),
                old == null ? "" : write.key().name(),
                write)) {
            requireHeld(PolicyRule.of(object), write);
            if (object.has("aggregationRule") || (old != null && old.has("aggregationRule"))) {
                checkAggregation(write);
            }
        }
        return object;
    }

    /** The garbage collector may change owners and finalizers without holding a role's rights. */
    private static JsonObject withoutOwnership(JsonObject object) {
        return object.update(
                "metadata",
                metadata -> metadata.without("ownerReferences")
                        .without("finalizers")
                        .without("managedFields"));
    }

    private static void checkBinding(JsonObject reference, Write write) {
        Kind<Resource> roleKind = reference.string("kind").equals("Role") ? Kinds.ROLE : Kinds.CLUSTER_ROLE;
        if (!may("bind", roleKind.plural(), reference.string("name"), write)) {
            Resource role = Grant.roleOf(reference, write.key().namespace(), write.store())
                    .orElseThrow(() -> ApiException.notFound(write.kind(), reference.string("name")));
            requireHeld(PolicyRule.of(role.json()), write);
        }
    }

    /** An aggregation rule can gather any rule at all. */
    private static void checkAggregation(Write write) {
        boolean everything = Authorizer.decide(new Access(write.user(), "*", "*", "*", "", "", "", ""), write.store())
                        .allowed()
                && Authorizer.decide(new Access(write.user(), "*", "", "", "", "", "", "*"), write.store())
                        .allowed();
        if (!everything) {
            throw ApiException.forbidden(
                    write.kind(), write.key().name(), "must have cluster-admin privileges to use the aggregationRule");
        }
    }

    private static boolean may(String verb, String resource, String name, Write write) {
        return Authorizer.decide(
                        new Access(
                                write.user(),
                                verb,
                                GROUP,
                                resource,
                                "",
                                write.key().namespace(),
                                name,
                                ""),
                        write.store())
                .allowed();
    }

    private static void requireHeld(List<PolicyRule> rules, Write write) {
        if (rules.stream().mapToDouble(PolicyRule::grantCount).sum() > MAX_GRANTS) {
            throw ApiException.forbidden(
                    write.kind(),
                    write.key().name(),
                    "the rules grant more than the limit of " + MAX_GRANTS
                            + " permissions that can be checked for escalation");
        }
        UserInfo user = write.user();
        List<Grant> held = Grant.to(user, write.key().namespace(), write.store());
        List<PolicyRule> heldRules =
                held.stream().flatMap(grant -> grant.rules().stream()).toList();
        long nanosPerAccess = 200
                + 10
                        * held.stream()
                                .flatMap(grant -> grant.role().stream())
                                .mapToLong(role -> role.json().get("rules").valueCount())
                                .sum();
        rules.forEach(rule -> write.store().meter().charge((long) (rule.grantCount() * nanosPerAccess)));
        List<Access> lacking = rules.stream()
                .flatMap(rule -> rule.grants(user, write.key().namespace()).stream())
                .filter(access -> heldRules.stream().noneMatch(rule -> rule.allows(access)))
                .toList();
        if (!lacking.isEmpty()) {
            lacking.forEach(access -> write.store()
                    .meter()
                    .charge(3000
                            + 20L
                                    * (access.verb().length()
                                            + access.group().length()
                                            + access.resource().length()
                                            + access.name().length()
                                            + access.nonResourcePath().length())));
            String missing = Grant.missingRoles(held);
            throw ApiException.forbidden(
                    write.kind(),
                    write.key().name(),
                    "user " + GoStrings.quote(user.name()) + " (groups=" + quoted(user.groups())
                            + ") is attempting to grant RBAC permissions not currently held:\n"
                            + String.join("\n", describe(lacking))
                            + (missing.isEmpty() ? "" : "; resolution errors: [" + missing + "]"));
        }
    }

    /** One line for each thing, with its verbs together. */
    private static SortedSet<String> describe(List<Access> lacking) {
        Map<String, List<String>> verbs = new LinkedHashMap<>();
        SortedSet<String> lines = new TreeSet<>();
        for (Access access : lacking) {
            if (access.nonResourcePath().isEmpty()) {
                String thing = "APIGroups:" + quoted(List.of(access.group())) + ", Resources:"
                        + quoted(List.of(PolicyRule.resourceOf(access)))
                        + (access.name().isEmpty() ? "" : ", ResourceNames:" + quoted(List.of(access.name())));
                verbs.computeIfAbsent(thing, unused -> new ArrayList<>()).add(access.verb());
            } else {
                lines.add("{NonResourceURLs:" + quoted(List.of(access.nonResourcePath())) + ", Verbs:"
                        + quoted(List.of(access.verb())) + "}");
            }
        }
        verbs.forEach((thing, itsVerbs) -> lines.add("{" + thing + ", Verbs:" + quoted(itsVerbs) + "}"));
        return lines;
    }

    private static String quoted(List<String> texts) {
        return texts.stream().map(GoStrings::quote).collect(Collectors.joining(" ", "[", "]"));
    }
}
