package dev.kubesim.engine.program.sql;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.program.database.Vocabulary;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A session's SET, and the reading of settings. Besides autocommit, only those that make no difference here can be set. */
record SettingStatements(Execution execution) {
    /** Before a name, it asks for MySQL's value for the whole server, and not for the session's. */
    static final String GLOBAL = "global.";

    private static final String AUTOCOMMIT = "autocommit";
    private static final ImmutableSet<String> HARMLESS = Vocabulary.of("""
            client_encoding statement_timeout lock_timeout idle_in_transaction_session_timeout transaction_timeout standard_conforming_strings check_function_bodies
            xmloption client_min_messages row_security default_tablespace default_table_access_method application_name work_mem maintenance_work_mem
            names foreign_key_checks unique_checks sql_log_bin character_set_client character_set_results collation_connection sql_notes wait_timeout""");
    private static final Pattern UNCHANGED = Pattern.compile("(?i)search_path=public|time_?zone=(utc|\\+00:00)");

    Execution.Action set(Tokens tokens) {
        if (!execution.isPostgres()
                && (tokens.accept("global") || tokens.peek().text().startsWith("@@" + GLOBAL))) {
            return new GlobalSettings(tokens, execution).setGlobal();
        }
        tokens.acceptAny("session local");
        if (!tokens.isAtName() && tokens.peek().kind() != Token.Kind.VARIABLE) {
            throw tokens.unexpected();
        }
        String name = tokens.take().text().replaceFirst("^@@(session\\.)?", "");
        boolean isAssignment = !tokens.acceptAny("= to").isEmpty();
        String value = Texts.truncate(tokens.take().text(), 200, "");
        if (isAssignment && !name.contains(".")) {
            requireKnown(name);
        }
        String context = execution.isPostgres()
                ? ServerSettings.postgres(name)
                        .map(ServerSettings.Postgres::context)
                        .orElse("")
                : "";
        if (!execution.isPostgres()
                && name.equals(AUTOCOMMIT)
                && value.matches("(?i)[01]|on|off")
                && tokens.isAtStatementEnd()) {
            return () -> setAutocommit(value.matches("(?i)1|on"));
        } else if (context.matches("postmaster|sighup")) {
            throw SqlError.postgres("parameter \"" + name + "\" cannot be changed "
                    + (context.equals("sighup") ? "now" : "without restarting the server"));
        } else if ((!HARMLESS.contains(name)
                        && !UNCHANGED.matcher(name + "=" + value).matches())
                || !tokens.isAtStatementEnd()) {
            throw tokens.notSimulated("SET " + Texts.truncate(name, 63, ""));
        }
        return () -> {
            execution.session().settings.put(name, value);
            return execution.done("SET");
        };
    }

    /** Without autocommit, a transaction begins with the first statement after the last one. */
    boolean awaitsCommit() {
        return "OFF".equals(execution.session().settings.get(AUTOCOMMIT));
    }

    private Outcome setAutocommit(boolean isOn) {
        if (isOn && awaitsCommit()) {
            execution.folder().end(true);
        }
        execution.session().settings.put(AUTOCOMMIT, isOn ? "ON" : "OFF");
        return execution.done("");
    }

    /** PostgreSQL's. */
    Execution.Action show(Tokens tokens) {
        if (tokens.peek().is("all") || tokens.peek().is("time")) {
            throw tokens.unexpected();
        }
        String name = tokens.name();
        return () -> Outcome.texts(
                "", List.of(name.equals("timezone") ? "TimeZone" : name), List.of(Row.of(valueOf(name))), List.of());
    }

    String valueOf(String name) {
        requireKnown(withoutScope(name));
        return find(name).orElseThrow(() -> execution.notSimulated("the value of " + name));
    }

    static String withoutScope(String name) {
        return name.startsWith(GLOBAL) ? name.substring(GLOBAL.length()) : name;
    }

    Optional<String> find(String scoped) {
        String name = withoutScope(scoped);
        return Optional.ofNullable(execution.session().settings.get(scoped))
                .or(() -> Optional.ofNullable(execution.instance().settings().get(name)))
                .or(() -> execution.isPostgres()
                        ? ServerSettings.postgres(name).map(ServerSettings.Postgres::usual)
                        : Optional.ofNullable(ServerSettings.MYSQL_DEFAULTS.get(name)));
    }

    void requireKnown(String name) {
        if (execution.isPostgres()
                ? ServerSettings.postgres(name).isEmpty() && !name.matches("role|lc_\\w+|default_with_oids")
                : !ServerSettings.namesOf(execution.dialect()).contains(name)) {
            throw execution.error(Problem.NO_SETTING, name);
        }
    }
}
