package dev.kubesim.engine.program.redis;

import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;

/** redis-cli, with a command on its line, commands on its input, or a prompt. */
public record RedisCli(Stations stations) implements ContainerProgram {
    @Override
    public List<Class<?>> states() {
        return List.of(CliSession.class);
    }

    @Override
    public Step run(ProgramContext context) {
        Context process = context.process();
        return Failure.reporting(process, () -> {
            CliOptions options = new CliOptions(process);
            if (options.showsVersion) {
                process.stdout().println("redis-cli " + Release.of(context));
                return Step.exit(0);
            }
            CliSession session = context.state(CliSession.class).orElseGet(() -> CliSession.begin(process, options));
            return session.run(stations.of(context), options);
        });
    }
}
