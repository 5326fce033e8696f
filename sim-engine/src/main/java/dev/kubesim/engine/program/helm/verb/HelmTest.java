package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.release.ReleaseFlags;
import dev.kubesim.engine.program.helm.release.ReleaseTests;
import dev.kubesim.engine.program.helm.run.HelmCall;
import java.util.Set;
import java.util.TreeSet;

final class HelmTest implements HelmVerb {
    private static final Flag LOGS = Flag.bool("logs", "Show the logs of the tests' Pods.");
    private static final Flag FILTER =
            Flag.list("filter", "Which tests to run, as name=NAME, or to skip, as !name=NAME.");
    private static final CommandUsage USAGE =
            CommandUsage.of("test", "[RELEASE]", "Run a release's tests").with(LOGS, FILTER, ReleaseFlags.TIMEOUT);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public void run(HelmCall call) {
        Set<String> filters = new TreeSet<>(call.list(FILTER));
        boolean namesSome = filters.stream().anyMatch(filter -> filter.startsWith("name="));
        ReleaseTests.run(
                new HelmClient(call),
                call.operand(0),
                hook -> (!namesSome || filters.contains("name=" + hook.name()))
                        && !filters.contains("!name=" + hook.name())
                        && !filters.contains("! name=" + hook.name()),
                call.isOn(LOGS));
    }
}
