package dev.kubesim.engine.program.mysql;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.program.database.Vocabulary;
import dev.kubesim.engine.program.sql.Dialect;
import dev.kubesim.engine.program.sql.ServerSettings;
import dev.kubesim.engine.program.sqlnet.LocalInstance;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The server's settings, from its files and its arguments. */
final class ServerOptions {
    static final String USUAL_FOLDER = "/var/lib/mysql";

    private static final Pattern MYSQL_GROUPS = Pattern.compile("mysqld|server");
    private static final Pattern MARIADB_GROUPS = Pattern.compile("mysqld|server|mariadbd?|client-server|galera");

    /** What MySQL had before 8.4, whose names are the known ones. */
    private static final ImmutableSet<String> EARLIER = Vocabulary.of(
            "default_authentication_plugin ignore_db_dir expire_logs_days host_cache ssl query_cache_size query_cache_type query_cache_limit master_info_repository relay_log_info_repository");

    private static final Pattern NOT_SIMULATED = Pattern.compile(
            "wsrep_on|wsrep_new_cluster|group_replication_.*|require_secure_transport|ssl_(ca|cert|key)|init_file|init_connect|skip_grant_tables"
                    + "|lower_case_table_names|sql_mode|default_time_zone|general_log|slow_query_log|log_error|autocommit|initialize.*|daemonize|plugin_load.*");

    final SortedMap<String, String> settings = new TreeMap<>();

    /** The first option that the server does not know, and the first whose value is no number, in its own words. */
    Optional<String> unknown = Optional.empty();

    Optional<String> malformed = Optional.empty();

    final SortedSet<String> ignored = new TreeSet<>();

    private final Dialect dialect;
    private final Release release;

    ServerOptions(ProgramContext context, Dialect dialect, List<String> arguments) {
        this.dialect = dialect;
        this.release = LocalInstance.releaseOf(context, dialect);
        OptionFiles.read(
                        context.process(), dialect, arguments, dialect == Dialect.MYSQL ? MYSQL_GROUPS : MARIADB_GROUPS)
                .forEach(this::add);
        Deque<String> rest = new ArrayDeque<>(
                arguments.stream().dropWhile(OptionFiles::choosesFiles).toList());
        while (!rest.isEmpty()) {
            context.process().charge(3000);
            String word = rest.remove()
                    .replaceFirst("^-u=?(?=.)", "--user=")
                    .replaceFirst("^-P=?(?=.)", "--port=")
                    .replaceFirst("^-u$", "--user")
                    .replaceFirst("^-P$", "--port");
            boolean takesNext =
                    !word.contains("=") && !rest.isEmpty() && !rest.getFirst().startsWith("-");
            if (word.startsWith("--")) {
                add(OptionFiles.Option.parse(word.substring(2) + (takesNext ? "=" + rest.remove() : "")));
            } else {
                unknown = unknown.or(() -> Optional.of("Too many arguments (first extra is '" + word + "')."));
            }
        }
    }

    static String usualSocket(Dialect dialect) {
        return (dialect == Dialect.MYSQL ? "/var" : "") + "/run/mysqld/mysqld.sock";
    }

    String folder() {
        return FilePaths.absolute("/", settings.getOrDefault("datadir", USUAL_FOLDER));
    }

    String socket() {
        return FilePaths.absolute(folder(), settings.getOrDefault("socket", usualSocket(dialect)));
    }

    int port() {
        return Ints.constrainToRange(
                requireNonNullElse(Ints.tryParse(settings.getOrDefault("port", "")), 3306), 1, 65_535);
    }

    private void add(OptionFiles.Option option) {
        String name = option.name().replaceFirst("^loose_", "");
        String value = Texts.truncate(option.value().orElse("ON"), 4096, "");
        if (!isKnown(name) && isKnown(name.replaceFirst("^(skip|disable|enable)_", ""))) {
            value = name.startsWith("enable") ? "ON" : "OFF";
            name = name.replaceFirst("^(skip|disable|enable)_", "");
        }
        boolean isRecorded = dialect == Dialect.MYSQL ? release.major() >= 8 : release.major() >= 10;
        if (!isKnown(name)
                && isRecorded
                && !option.name().startsWith("loose_")
                && !name.startsWith("group_replication")) {
            unknown = unknown.or(() -> Optional.of(option.asUnknown()));
        } else if (!isKnown(name) || (NOT_SIMULATED.matcher(name).matches() && !value.matches("(?i)off|0"))) {
            ignored.add(Texts.truncate(name, 64, ""));
        } else if (name.matches("port|server_id|max_connections|max_allowed_packet|.*_(timeout|size)")) {
            addNumber(name, value);
        } else {
            boolean isSwitch = name.matches("(super_)?read_only|skip_networking");
            settings.put(name, !isSwitch ? value : value.matches("(?i)on|1|true") ? "ON" : "OFF");
        }
    }

    private void addNumber(String name, String value) {
        String digits = CharMatcher.inRange('0', '9').retainFrom(value.replaceFirst("(?s)\\D.*", ""));
        String suffix = value.substring(digits.length());
        int power = suffix.isEmpty() ? 0 : "KMGT".indexOf(Ascii.toUpperCase(suffix.charAt(0))) + 1;
        if (!suffix.isEmpty() && power == 0) {
            malformed = malformed.or(() -> Optional.of("Unknown suffix '" + Texts.slice(suffix, 0, 1)
                    + "' used for variable '" + name + "' (value '" + value + "')."));
        }
        settings.put(
                name,
                Long.toString(LongMath.saturatedMultiply(
                        requireNonNullElse(Longs.tryParse(digits), 0L), 1L << (10 * power))));
    }

    private boolean isKnown(String name) {
        boolean isEarlier = dialect == Dialect.MYSQL && release.major() * 100 + release.minor() < 804;
        return ServerSettings.namesOf(dialect).contains(name) || (isEarlier && EARLIER.contains(name));
    }
}
