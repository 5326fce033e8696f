package dev.kubesim.engine.kubectl;

import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.create.Run;
import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;

/** The verbs that reach into containers. */
final class PodVerbs {
    static final List<Verb> ALL = List.of();

    static final Run.Attachment ATTACHMENT = new Run.Attachment() {
        @Override
        public Step begin(Invocation invocation, Pod pod) {
            return resume(invocation);
        }

        @Override
        public Step resume(Invocation invocation) {
            throw new BadInputException("the Pod was created, but attaching to it is not available");
        }
    };

    private PodVerbs() {}
}
