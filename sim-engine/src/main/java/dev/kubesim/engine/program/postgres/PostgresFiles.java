package dev.kubesim.engine.program.postgres;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.program.sql.ServerSettings;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings in postgresql.conf and in the file of ALTER SYSTEM, and what is wrong with them. */
final class PostgresFiles {
    private static final Pattern LINE = Pattern.compile(
            "\\s*+([\\w.]++)\\s*+=?\\s*+('(?:[^']|'')*+'|[^\\s#']++)?\\s*+([^\\s#]++)?.*", Pattern.DOTALL);
    private static final Pattern NOT_SIMULATED = Pattern.compile(
            "ssl|archive_mode|logging_collector|primary_conninfo|restore_command|shared_preload_libraries|log_(statement|connections|disconnections|line_prefix|destination)"
                    + "|default_transaction_read_only|statement_timeout|idle_.*_timeout|timezone|search_path|synchronous_standby_names|include.*");

    /** In the order of their last lines. */
    final Map<String, String> settings = new LinkedHashMap<>();

    /** As lines of the log. */
    final List<String> problems = new ArrayList<>();

    private final Map<String, String> sources = new TreeMap<>();
    private final ProgramContext context;
    private final Context process;
    private String faultyFile = "";

    PostgresFiles(ProgramContext context) {
        this.context = context;
        this.process = context.process();
    }

    void readAltered(String folder) {
        String file = folder + "/" + ServerSettings.AUTO_FILE;
        if (process.files().exists(file)) {
            read(file);
        }
    }

    String sourceOf(String name) {
        return sources.getOrDefault(name, "");
    }

    void complain(String file, String problem) {
        faultyFile = file;
        problems.add("LOG:  " + problem);
    }

    String verdict(String severity, String consequence) {
        return severity + ":  configuration file \"" + faultyFile + "\" contains errors" + consequence;
    }

    String[] report(String severity, String consequence) {
        return Stream.concat(problems.stream(), Stream.of(verdict(severity, consequence)))
                .toArray(String[]::new);
    }

    void noticeIfIgnored(String name, String value) {
        if (NOT_SIMULATED.matcher(name).matches() && !value.matches("(?i)|off|0|none|(Etc/)?UTC|stderr")) {
            process.notice("postgres: the setting " + name + " is not simulated, and is ignored");
        }
    }

    /** @throws Failure if it cannot be opened */
    void read(String file) {
        List<String> lines;
        try {
            lines = process.files().read(file).text().lines().toList();
        } catch (FileException e) {
            throw new Failure(
                    "postgres: could not access the server configuration file \"" + file + "\": "
                            + e.reason().text(),
                    2);
        }
        for (int index = 0; index < lines.size() && problems.size() < 100; index++) {
            String text = Texts.truncate(lines.get(index), PostgresSetup.MAX_LINE_LENGTH, "")
                    .strip();
            process.charge(1000 + 20L * text.length());
            String place = "in file \"" + file + "\" line " + (index + 1);
            Matcher line = LINE.matcher(text);
            if (text.isEmpty() || text.startsWith("#")) {
                continue;
            }
            if (!line.matches() || line.group(2) == null || line.group(3) != null) {
                String near = !line.matches() ? text.substring(0, 1) : line.group(3);
                complain(
                        file,
                        "syntax error " + place + ", near "
                                + (near == null ? "end of line" : "token \"" + near + "\""));
            } else {
                sources.put(Ascii.toLowerCase(line.group(1)), file);
                problemWith(line.group(1), CharMatcher.is('\'').trimFrom(line.group(2)), settings)
                        .ifPresent(
                                problem -> complain(file, problem + (problem.startsWith("unrec") ? " " + place : "")));
            }
        }
    }

    /** Keeps the setting if it has none. The names are those of PostgreSQL 17, so in another version an unknown one may be real. */
    Optional<String> problemWith(String written, String value, Map<String, String> kept) {
        String name = Ascii.toLowerCase(written);
        String type =
                ServerSettings.postgres(name).map(ServerSettings.Postgres::type).orElse("");
        if (type.isEmpty() && !name.contains(".") && !name.startsWith("include")) {
            if (Release.of(context).major() == 17
                    || !name.matches(
                            "wal_keep_segments|stats_temp_directory|promote_trigger_file|vacuum_defer_cleanup_age|old_snapshot_threshold|force_parallel_mode|db_user_namespace|(io|autovacuum|oauth|ssl)_.*")) {
                return Optional.of("unrecognized configuration parameter \"" + written + "\"");
            }
        }
        Optional<String> problem = ServerSettings.postgres(name).flatMap(known -> known.problemWith(name, value));
        if (problem.isEmpty() && kept.size() < PostgresSetup.MAX_ENTRIES) {
            kept.remove(name);
            kept.put(name, Texts.truncate(value, PostgresSetup.MAX_LINE_LENGTH, ""));
        }
        return problem;
    }
}
