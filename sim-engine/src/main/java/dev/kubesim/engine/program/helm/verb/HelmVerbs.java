package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.program.helm.repository.BuiltInCharts;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;

/** The table of helm's commands. Their order is that in which a mistyped one is suggested. */
public final class HelmVerbs {
    private static final String NO_REGISTRIES = "a lab has no OCI registry for charts";

    public static final HelmVerb ROOT = group(
            "helm",
            "Install and manage charts. To begin: helm repo add kubesim " + BuiltInCharts.URL,
            new HelmCreate(),
            group(
                    "dependency,dep,dependencies",
                    "Manage a chart's dependencies",
                    new HelmDependencyList(),
                    new HelmDependencyUpdate(),
                    new HelmDependencyBuild()),
            new HelmPull(),
            group("show,inspect", "Show parts of a chart", HelmShow.values()),
            new HelmLint(),
            new HelmPackage(),
            group(
                    "repo",
                    "Manage the list of chart repositories",
                    new HelmRepoAdd(),
                    new HelmRepoList(),
                    new HelmRepoRemove(),
                    new HelmRepoIndex(),
                    new HelmRepoUpdate()),
            group(
                    "search",
                    "Search for charts",
                    new Lacking("hub", "Artifact Hub is on the Internet; use \"helm search repo\""),
                    new HelmSearchRepo()),
            new Lacking("verify", "a lab has no PGP keys"),
            group("get", "Show parts of a release", HelmGet.values()),
            new HelmHistory(),
            new HelmInstall(),
            new HelmList(),
            new HelmTest(),
            new HelmRollback(),
            new HelmStatus(),
            new HelmTemplate(),
            new HelmUninstall(),
            new HelmUpgrade(),
            new HelmCompletionScript(),
            new HelmEnv(),
            new Lacking("plugin", "plugins are programs from the Internet"),
            new HelmVersion(),
            new Lacking("registry", NO_REGISTRIES),
            new Lacking("push", NO_REGISTRIES));

    /** A command of the real helm that a lab does not have. */
    public record Lacking(String name, String reason) implements HelmVerb {
        @Override
        public CommandUsage usage() {
            return CommandUsage.of(name, "", "Not available: " + reason);
        }

        @Override
        public void run(HelmCall call) {
            throw refusal("helm " + name);
        }

        public BadInputException refusal(String command) {
            return new NotSimulatedException(command + " is not simulated: " + reason);
        }
    }

    private record Group(CommandUsage usage, List<HelmVerb> subcommands) implements HelmVerb {
        @Override
        public void run(HelmCall call) {
            throw new IllegalStateException("a group shows its help");
        }
    }

    private HelmVerbs() {}

    private static HelmVerb group(String names, String summary, HelmVerb... subcommands) {
        return new Group(CommandUsage.of(names, "[command]", summary), List.of(subcommands));
    }
}
