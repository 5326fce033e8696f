package dev.kubesim.engine.program.postgres;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Entrypoints;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.program.sqlnet.InitScripts;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** The entrypoint of the postgres image. Its variables count only when the data folder is empty. */
public final class PostgresEntrypoint implements ContainerProgram {
    private static final String USUAL_FOLDER = "/var/lib/postgresql/data";
    private static final String DONE = "\nPostgreSQL init process complete; ready for start up.\n";
    private static final InitScripts SCRIPTS = new InitScripts(
            "-c listen_addresses=",
            "PGHOST= pg_isready -U \"$POSTGRES_USER\" -d postgres",
            "PGHOST= PGPASSWORD=${PGPASSWORD:-$POSTGRES_PASSWORD} psql -v ON_ERROR_STOP=1 -w -U \"$POSTGRES_USER\" -d \"$POSTGRES_DB\" \"$@\"",
            "-f",
            "echo \"$1\"",
            "echo \"$1\"",
            "wait $temporary_server; echo 'server stopped'; echo '" + DONE + "'");

    @Override
    public Step run(ProgramContext context) {
        Context process = context.process();
        List<String> command = Entrypoints.command(process, "postgres");
        if (command.isEmpty()
                || !command.get(0).equals("postgres")
                || command.stream().anyMatch(word -> word.matches("-[?V]|--(help|version)"))) {
            return Entrypoints.exec(command);
        }
        return Failure.reporting(process, () -> start(context, command));
    }

    /** Makes the folder of a server that is running already, if it can. Returns its path. */
    static String catchUp(ProgramContext context) {
        Context process = context.process();
        String folder = process.environment().getOrDefault("PGDATA", USUAL_FOLDER);
        try {
            if (!process.files().exists(folder + "/PG_VERSION")) {
                new Initdb(context, folder, text -> {}).fill(variablesOf(process));
            }
        } catch (Failure | FileException e) {
            // Its clients will hear that the data cannot be read.
        }
        return folder;
    }

    private static Step start(ProgramContext context, List<String> command) {
        Context process = context.process();
        Map<String, String> variables = variablesOf(process);
        String folder = variables.getOrDefault("PGDATA", "");
        prepare(process, folder);
        if (Release.of(context).major() >= 18
                && folder.equals(USUAL_FOLDER)
                && process.files().mounts().stream()
                        .anyMatch(mount -> FilePaths.isWithin(USUAL_FOLDER, mount.path()))) {
            process.notice(
                    "postgres: the folders of the images since 18 are not simulated. A real one wants its volume at /var/lib/postgresql, and this one at "
                            + USUAL_FOLDER + "; setting PGDATA to a folder in the volume suits both");
        }
        if (process.files().exists(folder + "/PG_VERSION")) {
            process.stdout()
                    .println(
                            "\nPostgreSQL Database directory appears to contain a database; Skipping initialization\n");
            return Step.replaceWith(Launch.of(command).withEnvironment(variables));
        }
        requirePassword(process, variables);
        boolean hasScripts = InitScripts.exist(process);
        new Initdb(context, folder, process.stdout()::print).run(variables);
        process.stdout()
                .println("waiting for server to start.... done\nserver started"
                        + (variables.getOrDefault("POSTGRES_DB", "").equals("postgres") ? "" : "\nCREATE DATABASE\n"));
        if (hasScripts) {
            return SCRIPTS.run(command, variables);
        }
        process.stdout()
                .println("\n" + Entrypoints.SCRIPT
                        + ": ignoring /docker-entrypoint-initdb.d/*\n\nwaiting for server to shut down.... done\nserver stopped\n"
                        + DONE);
        return Step.replaceWith(Launch.of(command).withEnvironment(variables));
    }

    private static Map<String, String> variablesOf(Context process) {
        Map<String, String> variables = new TreeMap<>(process.environment());
        BinaryOperator<String> resolve = (name, fallback) -> Entrypoints.resolve(
                process,
                variables,
                name,
                fallback,
                () -> new Failure("error: both " + name + " and " + name + "_FILE are set (but are exclusive)"));
        variables.put("POSTGRES_PASSWORD", resolve.apply("POSTGRES_PASSWORD", ""));
        variables.put("POSTGRES_DB", resolve.apply("POSTGRES_DB", resolve.apply("POSTGRES_USER", "postgres")));
        variables.put("POSTGRES_INITDB_ARGS", resolve.apply("POSTGRES_INITDB_ARGS", ""));
        return variables;
    }

    private static void prepare(Context process, String folder) {
        Entrypoints.makeFolder(process, folder);
        ImmutableMap.of(folder, 0700, PostgresSetup.SOCKET_FOLDER, 03775).forEach((path, mode) -> {
            try {
                process.files().changeMode(path, mode);
            } catch (FileException e) {
                process.stderr()
                        .println("chmod: changing permissions of '" + path + "': "
                                + e.reason().text());
            }
        });
        if (process.user().isRoot()) {
            Entrypoints.handOverAndBecome(process, List.of(folder, PostgresSetup.SOCKET_FOLDER), "postgres");
        }
    }

    private static void requirePassword(Context process, Map<String, String> variables) {
        if ("trust".equals(variables.get("POSTGRES_HOST_AUTH_METHOD"))) {
            process.stderr()
                    .println(
                            "WARNING: POSTGRES_HOST_AUTH_METHOD has been set to \"trust\". This will allow\n         anyone with access to the Postgres port to access your database without\n         a password, even if POSTGRES_PASSWORD is set.");
        } else if (variables.getOrDefault("POSTGRES_PASSWORD", "").isEmpty()) {
            throw new Failure("""
                    Error: Database is uninitialized and superuser password is not specified.
                           You must specify POSTGRES_PASSWORD to a non-empty value for the
                           superuser. For example, "-e POSTGRES_PASSWORD=password" on "docker run".

                           You may also use "POSTGRES_HOST_AUTH_METHOD=trust" to allow all
                           connections without a password. This is *not* recommended.

                           See PostgreSQL documentation about "trust":
                           https://www.postgresql.org/docs/current/auth-trust.html""");
        }
    }
}
