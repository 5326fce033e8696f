package dev.kubesim.engine.apiserver.rbac;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.rules.Access;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A binding that names a user, with the rules of its role.
 *
 * @param role empty if the binding refers to a role that does not exist
 */
record Grant(Resource binding, JsonObject subject, Optional<Resource> role) {
    /** The cluster-wide grants first, then those of the namespace, unless that is "". */
    static List<Grant> to(UserInfo user, String namespace, StoreReader store) {
        List<Resource> bindings = new ArrayList<>(store.list(Kinds.CLUSTER_ROLE_BINDING));
        if (!namespace.isEmpty()) {
            bindings.addAll(store.list(Kinds.ROLE_BINDING, namespace));
        }
        List<Grant> grants = new ArrayList<>();
        for (Resource binding : bindings) {
            store.meter()
                    .charge(100
                            + (50 + 5L * user.groups().size())
                                    * binding.json().array("subjects").size());
            binding.json().objects("subjects").stream()
                    .filter(subject -> isUser(subject, binding.namespace(), user))
                    .findFirst()
                    .ifPresent(subject -> grants.add(new Grant(
                            binding, subject, roleOf(binding.json().object("roleRef"), binding.namespace(), store))));
        }
        grants.forEach(grant -> grant.role()
                .ifPresent(role -> Trees.charge(store.meter(), role.json().get("rules"), 20, 0)));
        return grants;
    }

    static Optional<Resource> roleOf(JsonObject reference, String namespace, StoreReader store) {
        String name = reference.string("name");
        return reference.string("kind").equals("Role")
                ? store.find(Kinds.ROLE, new ObjectKey(namespace, name))
                : store.find(Kinds.CLUSTER_ROLE, ObjectKey.clusterScoped(name));
    }

    /** Names the roles that are bound but do not exist; "" if there are none. */
    static String missingRoles(List<Grant> grants) {
        List<String> missing = grants.stream()
                .filter(grant -> grant.role.isEmpty())
                .map(grant -> grant.binding.json().object("roleRef"))
                .map(reference -> Ascii.toLowerCase(reference.string("kind")) + ".rbac.authorization.k8s.io \""
                        + reference.string("name") + "\" not found")
                .distinct()
                .toList();
        return missing.size() > 1 ? missing.toString() : String.join("", missing);
    }

    List<PolicyRule> rules() {
        return role.map(found -> PolicyRule.of(found.json())).orElse(List.of());
    }

    boolean allows(Access access) {
        return rules().stream().anyMatch(rule -> rule.allows(access));
    }

    String describe() {
        JsonObject reference = binding.json().object("roleRef");
        String kind = subject.string("kind");
        String who = subject.string("name")
                + (kind.equals("ServiceAccount") ? "/" + namespaceOf(subject, binding.namespace()) : "");
        String name = binding.name() + (binding.namespace().isEmpty() ? "" : "/" + binding.namespace());
        return binding.kind() + " \"" + name + "\" of " + reference.string("kind") + " \"" + reference.string("name")
                + "\" to " + kind + " \"" + who + "\"";
    }

    private static boolean isUser(JsonObject subject, String bindingNamespace, UserInfo user) {
        String name = subject.string("name");
        return switch (subject.string("kind")) {
            case "User" -> user.name().equals(name);
            case "Group" -> user.groups().contains(name);
            case "ServiceAccount" ->
                user.name().endsWith(name)
                        && user.name()
                                .equals("system:serviceaccount:" + namespaceOf(subject, bindingNamespace) + ":" + name);
            default -> false;
        };
    }

    private static String namespaceOf(JsonObject subject, String bindingNamespace) {
        return subject.string("namespace").isEmpty() ? bindingNamespace : subject.string("namespace");
    }
}
