package dev.kubesim.engine.program.sql;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.program.database.Vocabulary;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import java.util.Optional;
import java.util.function.LongPredicate;

/** Changes to the whole server's settings: MySQL's SET GLOBAL, which lasts until it stops, and PostgreSQL's ALTER SYSTEM. */
record GlobalSettings(Tokens tokens, Execution execution) {
    /** The values that both servers take as they are. They would round the others. */
    private static final ImmutableMap<String, LongPredicate> NUMBERS = ImmutableMap.of(
            "max_connections", number -> number >= 10 && number <= 100_000,
            "wait_timeout", number -> number >= 1 && number <= 31_536_000,
            "max_allowed_packet", number -> number >= 1024 && number <= 1 << 30 && number % 1024 == 0);

    private static final ImmutableMap<String, String> MARIADB_PRIVILEGES =
            ImmutableMap.of("max_connections", "CONNECTION ADMIN", "read_only", "READ_ONLY ADMIN");
    private static final ImmutableSet<String> FIXED =
            Vocabulary.of("port datadir socket hostname version bind_address skip_networking");
    private static final int MAX_VALUE_LENGTH = 200;

    Execution.Action setGlobal() {
        String name = SettingStatements.withoutScope(tokens.take().text().replaceFirst("^@@", ""));
        new SettingStatements(execution).requireKnown(name);
        tokens.expect("=");
        Token value = tokens.take();
        if (!tokens.isAtStatementEnd() || value.is("default") || value.kind() == Token.Kind.VARIABLE) {
            throw tokens.notSimulated("SET GLOBAL with anything but one plain value");
        } else if (FIXED.contains(name)) {
            throw SqlError.mysql("1238 (HY000)", "Variable '" + name + "' is a read only variable");
        }
        return () -> {
            execution
                    .privileges()
                    .requireOnServer(
                            "super",
                            execution.dialect() == Dialect.MYSQL
                                    ? "SUPER or SYSTEM_VARIABLES_ADMIN"
                                    : MARIADB_PRIVILEGES.getOrDefault(name, "SUPER"));
            String checked = checked(name, value);
            if (name.matches("wait_timeout|max_allowed_packet")) {
                // A session has its own copy of these, from when it began.
                new SettingStatements(execution)
                        .find(name)
                        .ifPresent(old -> execution.session().settings.put(name, old));
            }
            execution.instance().settings().put(name, checked);
            return execution.done("");
        };
    }

    private String checked(String name, Token value) {
        if (name.equals("read_only")) {
            if (!value.text().matches("(?i)on|off|true|false|[01]")) {
                throw SqlError.mysql(
                        "1231 (42000)",
                        "Variable '" + name + "' can't be set to the value of '"
                                + Texts.truncate(value.text(), MAX_VALUE_LENGTH, "") + "'");
            }
            return value.text().matches("(?i)on|true|1") ? "ON" : "OFF";
        }
        LongPredicate isKept = NUMBERS.get(name);
        Long number = value.kind() == Token.Kind.NUMBER ? Longs.tryParse(value.text()) : null;
        if (isKept != null && number == null) {
            throw SqlError.mysql("1232 (42000)", "Incorrect argument type to variable '" + name + "'");
        } else if (isKept == null || number == null || !isKept.test(number)) {
            throw execution.notSimulated("SET GLOBAL " + name + (isKept == null ? "" : " with that value"));
        }
        return number.toString();
    }

    Execution.Action alterSystem() {
        boolean resets = tokens.accept("reset");
        if (!resets) {
            tokens.expect("set");
        }
        String name = tokens.name();
        if (!resets && tokens.acceptAny("= to").isEmpty()) {
            throw tokens.unexpected();
        }
        Optional<String> value = resets || tokens.accept("default")
                ? Optional.empty()
                : Optional.of((tokens.accept("-") ? "-" : "") + tokens.take().text());
        if (tokens.peek().is(",")
                || value.filter(text -> text.length() > MAX_VALUE_LENGTH
                                || CharMatcher.anyOf("'\\\n\r").matchesAnyOf(text))
                        .isPresent()) {
            throw tokens.notSimulated("ALTER SYSTEM with a list, a quote or a long text");
        }
        return () -> {
            if (execution.session().transaction != null) {
                throw SqlError.postgres("ALTER SYSTEM cannot run inside a transaction block");
            } else if (!execution.privileges().isSuperuser()) {
                throw SqlError.postgres("permission denied to set parameter \"" + name + "\"");
            }
            ServerSettings.Postgres setting =
                    ServerSettings.postgres(name).orElseThrow(() -> execution.error(Problem.NO_SETTING, name));
            value.flatMap(text -> setting.problemWith(name, text)).ifPresent(problem -> {
                throw SqlError.postgres(problem);
            });
            write(name, value);
            return execution.done("ALTER SYSTEM");
        };
    }

    private void write(String name, Optional<String> value) {
        FileAccess files = execution.instance().files();
        String path = execution.instance().folder() + "/" + ServerSettings.AUTO_FILE;
        StringBuilder text = new StringBuilder(ServerSettings.AUTO_HEADER);
        for (String line : files.linesOf(path)) {
            execution.charge(100 + 10L * line.length());
            if (!line.isBlank() && !line.startsWith("#") && !line.startsWith(name + " = ")) {
                text.append(line).append('\n');
            }
        }
        value.ifPresent(wanted -> text.append(name + " = '" + wanted + "'\n"));
        try {
            files.write(path, Bytes.utf8(text.toString()));
        } catch (FileException e) {
            throw execution.error(Problem.CANNOT_WRITE, path, e.reason().text());
        }
    }
}
