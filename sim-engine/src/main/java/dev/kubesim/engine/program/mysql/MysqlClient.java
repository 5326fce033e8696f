package dev.kubesim.engine.program.mysql;

import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;

/** mysql and mariadb. */
public record MysqlClient(Stations stations) implements ContainerProgram {
    @Override
    public List<Class<?>> states() {
        return List.of(MysqlSession.class);
    }

    @Override
    public Step run(ProgramContext context) {
        return Failure.reporting(
                context.process(),
                () -> ClientOptions.showsVersion(context, ClientOptions.dialectOf(context), "-V|--version")
                        ? Step.exit(0)
                        : context.state(MysqlSession.class)
                                .orElseGet(() -> MysqlSession.begin(context))
                                .run(stations.of(context)));
    }
}
