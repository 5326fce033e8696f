package dev.kubesim.engine.kubectl.create;

import com.google.common.base.Ascii;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Subjects;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;

/** {@code kubectl create rolebinding} and {@code create clusterrolebinding}. */
final class CreateBinding extends Generator {
    private static final Flag ROLE = Flag.text("role", "The Role to grant.");
    private static final Flag CLUSTER_ROLE = Flag.text("clusterrole", "The ClusterRole to grant.");

    static final CreateBinding NAMESPACED = new CreateBinding(Kinds.ROLE_BINDING, ROLE, CLUSTER_ROLE);
    static final CreateBinding CLUSTER_WIDE = new CreateBinding(Kinds.CLUSTER_ROLE_BINDING, CLUSTER_ROLE.required());

    private CreateBinding(Kind<?> kind, Flag... flags) {
        super(
                kind,
                CommandUsage.of(
                                Ascii.toLowerCase(kind.name()),
                                "NAME --clusterrole=NAME --user=NAME",
                                "Create a " + kind.name())
                        .withExamples("look --clusterrole=view --serviceaccount=shop:bot")
                        .with(Subjects.FLAGS)
                        .with(flags));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        String role = invocation.text(ROLE);
        String clusterRole = invocation.text(CLUSTER_ROLE);
        if (role.isEmpty() == clusterRole.isEmpty()) {
            throw new BadInputException("exactly one of clusterrole or role must be specified");
        }
        return blank.json()
                .with(
                        "roleRef",
                        JsonObject.of(
                                "apiGroup",
                                Kinds.ROLE.group(),
                                "kind",
                                role.isEmpty() ? "ClusterRole" : "Role",
                                "name",
                                role + clusterRole))
                .withUnlessEmpty("subjects", Subjects.of(invocation));
    }
}
