package dev.kubesim.engine.kubectl.change;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Subjects;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** {@code kubectl set subject}. */
public final class SetSubject implements Verb {
    private static final CommandUsage USAGE = Setting.usage(
                    "subject",
                    "[--user=NAME] [--group=NAME] [--serviceaccount=NAMESPACE:NAME]",
                    "Add users, groups or ServiceAccounts to a binding")
            .withExamples("rolebinding read --user=sam")
            .with(Subjects.FLAGS);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        List<JsonObject> subjects = Subjects.of(invocation);
        if (subjects.isEmpty()) {
            throw new BadInputException("you must specify at least one value of user, group or serviceaccount");
        }
        invocation
                .stages()
                .forEach(Selection.of(invocation, invocation.operands()).fetch(), item -> {
                    if (!item.type().equals(Kinds.ROLE_BINDING) && !item.type().equals(Kinds.CLUSTER_ROLE_BINDING)) {
                        throw new BadInputException(item.reference()
                                + " setting subjects is only supported for RoleBinding/ClusterRoleBinding");
                    }
                    List<JsonObject> all = Stream.concat(item.json().objects("subjects").stream(), subjects.stream())
                            .distinct()
                            .toList();
                    Setting.submit(
                            invocation,
                            item,
                            item.json().with("subjects", all),
                            "subjects updated",
                            "failed to patch subjects to rolebinding: ");
                });
        return invocation.done();
    }
}
