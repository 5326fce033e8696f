package dev.kubesim.engine.kubectl;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.kubectl.change.Scale;
import dev.kubesim.engine.kubectl.change.SetImage;
import dev.kubesim.engine.kubectl.cli.Usage;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.VerbGroup;
import dev.kubesim.engine.kubectl.create.Create;
import dev.kubesim.engine.kubectl.create.Expose;
import dev.kubesim.engine.kubectl.create.Run;
import dev.kubesim.engine.kubectl.inspect.Describe;
import dev.kubesim.engine.kubectl.inspect.Get;
import dev.kubesim.engine.kubectl.manifest.Apply;
import dev.kubesim.engine.kubectl.manifest.Delete;
import dev.kubesim.engine.kubectl.rollout.RolloutStatus;

/** Every command of kubectl. Parsing, help, completion and the manual all read this table. */
final class Verbs {
    static final Verb ROOT = new VerbGroup(
            Usage.of("kubectl", "COMMAND", "kubectl works with the objects of this lab's cluster"),
            ImmutableList.<Verb>builder()
                    .add(new Create(), new Expose(), new Run(PodVerbs.ATTACHMENT))
                    .add(VerbGroup.of("set", "Change one aspect of objects", new SetImage()))
                    .add(new Get(), new Delete())
                    .add(VerbGroup.of("rollout", "Follow and steer the rollouts of a workload", new RolloutStatus()))
                    .add(new Scale(), new Describe())
                    .addAll(PodVerbs.ALL)
                    .add(new Apply())
                    .build());

    private Verbs() {}
}
