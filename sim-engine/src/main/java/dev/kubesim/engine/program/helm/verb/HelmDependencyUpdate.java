package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.program.helm.repository.ChartDependencies;
import dev.kubesim.engine.program.helm.repository.ChartSource;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.sprig.PathFunctions;
import java.util.List;
import java.util.stream.Stream;

final class HelmDependencyUpdate implements HelmVerb {
    static final Operands FOLDER = new Operands(0, 1);
    private static final Flag SKIP_REFRESH = Flag.bool("skip-refresh", "Do not fetch the repositories' indexes first.");
    static final List<Flag> FLAGS = Stream.concat(
                    Stream.of(SKIP_REFRESH, ChartSource.VERIFY, ChartSource.KEYRING, ChartSource.PLAIN_HTTP),
                    ChartSource.ACCESS_FLAGS.stream())
            .toList();
    private static final CommandUsage USAGE = CommandUsage.of(
                    "update,up", "CHART", "Fetch the newest versions that Chart.yaml allows, and write Chart.lock")
            .with(FLAGS);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return FOLDER;
    }

    @Override
    public void run(HelmCall call) {
        dependencies(call).update();
    }

    static String folder(HelmCall call) {
        return call.operands().isEmpty() ? "." : PathFunctions.clean(call.operand(0));
    }

    static ChartDependencies dependencies(HelmCall call) {
        return new ChartDependencies(call, folder(call), !call.isOn(SKIP_REFRESH), call::println);
    }
}
