package dev.kubesim.engine.kubectl;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.kubectl.about.ApiResources;
import dev.kubesim.engine.kubectl.about.ApiVersions;
import dev.kubesim.engine.kubectl.about.ClusterInfo;
import dev.kubesim.engine.kubectl.about.CompletionScript;
import dev.kubesim.engine.kubectl.about.Explain;
import dev.kubesim.engine.kubectl.about.Options;
import dev.kubesim.engine.kubectl.about.Proxy;
import dev.kubesim.engine.kubectl.about.Version;
import dev.kubesim.engine.kubectl.auth.CanI;
import dev.kubesim.engine.kubectl.auth.Certificate;
import dev.kubesim.engine.kubectl.auth.Reconcile;
import dev.kubesim.engine.kubectl.auth.WhoAmI;
import dev.kubesim.engine.kubectl.change.Annotate;
import dev.kubesim.engine.kubectl.change.Label;
import dev.kubesim.engine.kubectl.change.Scale;
import dev.kubesim.engine.kubectl.change.SetEnv;
import dev.kubesim.engine.kubectl.change.SetImage;
import dev.kubesim.engine.kubectl.change.SetResources;
import dev.kubesim.engine.kubectl.change.SetSelector;
import dev.kubesim.engine.kubectl.change.SetServiceAccount;
import dev.kubesim.engine.kubectl.change.SetSubject;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Unavailable;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.VerbGroup;
import dev.kubesim.engine.kubectl.config.Config;
import dev.kubesim.engine.kubectl.convert.Convert;
import dev.kubesim.engine.kubectl.create.Autoscale;
import dev.kubesim.engine.kubectl.create.Create;
import dev.kubesim.engine.kubectl.create.Expose;
import dev.kubesim.engine.kubectl.create.Run;
import dev.kubesim.engine.kubectl.inspect.Describe;
import dev.kubesim.engine.kubectl.inspect.Events;
import dev.kubesim.engine.kubectl.inspect.Get;
import dev.kubesim.engine.kubectl.inspect.WaitFor;
import dev.kubesim.engine.kubectl.manifest.Apply;
import dev.kubesim.engine.kubectl.manifest.Delete;
import dev.kubesim.engine.kubectl.manifest.Diff;
import dev.kubesim.engine.kubectl.manifest.Edit;
import dev.kubesim.engine.kubectl.manifest.Kustomize;
import dev.kubesim.engine.kubectl.manifest.Patch;
import dev.kubesim.engine.kubectl.manifest.Replace;
import dev.kubesim.engine.kubectl.nodes.Cordon;
import dev.kubesim.engine.kubectl.nodes.Drain;
import dev.kubesim.engine.kubectl.nodes.TaintNodes;
import dev.kubesim.engine.kubectl.rollout.RolloutHistory;
import dev.kubesim.engine.kubectl.rollout.RolloutPause;
import dev.kubesim.engine.kubectl.rollout.RolloutRestart;
import dev.kubesim.engine.kubectl.rollout.RolloutStatus;
import dev.kubesim.engine.kubectl.rollout.RolloutUndo;

/** Every command of kubectl. Parsing, help, completion and the manual all read this table. */
final class Verbs {
    static final Verb ROOT = new VerbGroup(
            CommandUsage.of("kubectl", "COMMAND", "kubectl works with the objects of this lab's cluster"),
            ImmutableList.<Verb>builder()
                    .add(new Create(), new Expose(), new Run(PodVerbs.ATTACHMENT))
                    .add(VerbGroup.of(
                            "set",
                            "Change one aspect of objects",
                            new SetEnv(),
                            new SetImage(),
                            new SetResources(),
                            new SetSelector(),
                            new SetServiceAccount(),
                            new SetSubject()))
                    .add(new Explain(), new Get(), new Edit(), new Delete())
                    .add(VerbGroup.of(
                            "rollout",
                            "Follow and steer the rollouts of a workload",
                            new RolloutHistory(),
                            RolloutPause.PAUSE,
                            new RolloutRestart(),
                            RolloutPause.RESUME,
                            new RolloutStatus(),
                            new RolloutUndo()))
                    .add(
                            new Scale(),
                            new Autoscale(),
                            Certificate.GROUP,
                            new ClusterInfo(),
                            Cordon.CORDON,
                            Cordon.UNCORDON,
                            new Drain(),
                            new TaintNodes(),
                            new Describe())
                    .addAll(PodVerbs.ALL)
                    .add(VerbGroup.of(
                            "auth", "Ask about and change who may do what", new CanI(), new Reconcile(), new WhoAmI()))
                    .add(
                            new Events(),
                            new Diff(),
                            new Apply(),
                            new Patch(),
                            new Replace(),
                            new WaitFor(),
                            new Kustomize(),
                            new Convert(),
                            new Label(),
                            new Annotate())
                    .add(
                            new CompletionScript(),
                            new ApiResources(),
                            new ApiVersions(),
                            Config.GROUP,
                            new Options(),
                            new Version())
                    .add(new Proxy(), new Unavailable("plugin", "a lab has no plugins"))
                    .build());

    private Verbs() {}
}
