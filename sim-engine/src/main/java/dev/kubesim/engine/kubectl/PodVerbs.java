package dev.kubesim.engine.kubectl;

import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.create.Run;
import dev.kubesim.engine.kubectl.pods.Attach;
import dev.kubesim.engine.kubectl.pods.Copy;
import dev.kubesim.engine.kubectl.pods.Debug;
import dev.kubesim.engine.kubectl.pods.Exec;
import dev.kubesim.engine.kubectl.pods.Logs;
import dev.kubesim.engine.kubectl.pods.PortForward;
import dev.kubesim.engine.kubectl.pods.RunAttachment;
import dev.kubesim.engine.kubectl.pods.Top;
import java.util.List;

/** The verbs that reach into containers. */
final class PodVerbs {
    static final List<Verb> ALL =
            List.of(Top.GROUP, new Logs(), new Attach(), new Exec(), new PortForward(), new Copy(), new Debug());

    static final Run.Attachment ATTACHMENT = new RunAttachment();

    private PodVerbs() {}
}
