package dev.kubesim.engine.kubectl.command;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** The flags that name who a binding is for, and what RBAC knows that they may do. */
public final class Subjects {
    public static final ImmutableSet<String> RESOURCE_VERBS = ImmutableSet.of(
            "*",
            "get",
            "list",
            "watch",
            "create",
            "update",
            "patch",
            "delete",
            "deletecollection",
            "proxy",
            "use",
            "bind",
            "escalate",
            "impersonate",
            "approve",
            "sign",
            "attest");

    private static final Flag USER = Flag.repeated("user", "A user to bind. May be repeated.");
    private static final Flag GROUP = Flag.repeated("group", "A group to bind. May be repeated.");
    private static final Flag SERVICE_ACCOUNT =
            Flag.repeated("serviceaccount", "A ServiceAccount to bind, as NAMESPACE:NAME. May be repeated.");
    public static final List<Flag> FLAGS = List.of(USER, GROUP, SERVICE_ACCOUNT);

    private Subjects() {}

    public static List<JsonObject> of(Invocation invocation) {
        List<JsonObject> subjects = new ArrayList<>();
        invocation
                .list(USER)
                .forEach(name ->
                        subjects.add(JsonObject.of("apiGroup", Kinds.ROLE.group(), "kind", "User", "name", name)));
        invocation
                .list(GROUP)
                .forEach(name ->
                        subjects.add(JsonObject.of("apiGroup", Kinds.ROLE.group(), "kind", "Group", "name", name)));
        for (String account : invocation.list(SERVICE_ACCOUNT)) {
            Cut parts = Cut.at(':', account);
            if (parts.before().isEmpty()
                    || parts.after().isEmpty()
                    || parts.after().contains(":")) {
                throw new BadInputException("serviceaccount must be <namespace>:<name>");
            }
            subjects.add(JsonObject.of("kind", "ServiceAccount", "namespace", parts.before(), "name", parts.after()));
        }
        return subjects;
    }
}
