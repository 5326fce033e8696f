package dev.kubesim.engine.kubectl.manifest;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.client.Target;
import dev.kubesim.engine.kubectl.command.Deletion;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;

/**
 * The phase in which old objects are going, after which new ones are created in their place.
 *
 * @param failed whether an earlier step had errors
 */
@Stored("kubectl-recreate")
record Recreation(List<Target> going, List<JsonObject> replacements, boolean failed) {
    Step proceed(Invocation invocation, String operation) {
        List<Target> left = Deletion.remaining(invocation, going);
        if (!left.isEmpty()) {
            return Deletion.await(invocation, left.get(0), new Recreation(left, replacements, failed));
        }
        for (int index = 0; index < replacements.size(); index++) {
            if (index > 0 && invocation.stages().mustPause()) {
                return Step.proceed(new Recreation(
                        List.of(),
                        List.copyOf(replacements.subList(index, replacements.size())),
                        failed || !invocation.errors().isEmpty()));
            }
            invocation.forEach(
                    List.of(replacements.get(index)),
                    object -> invocation.report(invocation.writes().create(invocation.itemOf(object)), operation));
        }
        return failed ? Step.exit(1) : invocation.done();
    }
}
