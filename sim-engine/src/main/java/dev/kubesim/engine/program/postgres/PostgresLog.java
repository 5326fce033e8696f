package dev.kubesim.engine.program.postgres;

import static java.util.stream.Collectors.joining;

import dev.kubesim.engine.program.database.Clocks;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.shell.process.Context;
import java.time.format.DateTimeFormatter;
import java.util.stream.Stream;

/** The server's log, which is its standard error. */
final class PostgresLog {
    private static final DateTimeFormatter TIME = Clocks.pattern("yyyy-MM-dd HH:mm:ss.SSS");

    private PostgresLog() {}

    /** @param texts each with its severity, as in "LOG:  ready" */
    static String lines(Context process, String... texts) {
        String prefix = Clocks.now(TIME, process) + " UTC [" + process.id().pid() + "] ";
        return Stream.of(texts).map(text -> prefix + text).collect(joining("\n"));
    }

    static void print(Context process, String... texts) {
        process.stderr().println(lines(process, texts));
    }

    static Failure fatal(Context process, String... texts) {
        return new Failure(lines(process, texts));
    }
}
