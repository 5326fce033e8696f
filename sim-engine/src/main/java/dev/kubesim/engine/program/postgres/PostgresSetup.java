package dev.kubesim.engine.program.postgres;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.program.sql.Dialect;
import dev.kubesim.engine.program.sql.ServerSettings;
import dev.kubesim.engine.program.sqlnet.LocalInstance;
import dev.kubesim.engine.program.sqlnet.Setup;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads the server's options, its configuration files and pg_hba.conf, and checks its folder, in the real one's order. */
final class PostgresSetup {
    static final String SOCKET_FOLDER = "/var/run/postgresql";

    static final int MAX_LINE_LENGTH = 4096;
    static final int MAX_ENTRIES = 500;

    private final ProgramContext context;
    private final Context process;
    private final SortedMap<String, String> settings = new TreeMap<>();

    PostgresSetup(ProgramContext context) {
        this.context = context;
        this.process = context.process();
    }

    static String socketOf(String folder, int port) {
        return folder + "/.s.PGSQL." + port;
    }

    Setup read() {
        SortedMap<String, String> given = readOptions();
        String folder =
                given.getOrDefault("data_directory", process.environment().getOrDefault("PGDATA", ""));
        if (folder.isEmpty()) {
            throw new Failure(
                    "postgres does not know where to find the server configuration file.\nYou must specify the --config-file or -D invocation option or set the PGDATA environment variable.",
                    2);
        } else if (!process.files().exists(folder)) {
            throw new Failure(
                    "postgres: could not access directory \"" + folder
                            + "\": No such file or directory\nRun initdb or pg_basebackup to initialize a PostgreSQL data directory.",
                    2);
        }
        settings.put("port", process.environment().getOrDefault("PGPORT", "5432"));
        PostgresFiles files = new PostgresFiles(context);
        files.read(given.getOrDefault("config_file", folder + "/postgresql.conf"));
        files.readAltered(given.getOrDefault("data_directory", files.settings.getOrDefault("data_directory", folder)));
        if (!files.problems.isEmpty()) {
            throw PostgresLog.fatal(process, files.report("FATAL", ""));
        }
        settings.putAll(files.settings);
        settings.putAll(given);
        folder = FilePaths.absolute(process.directory(), settings.getOrDefault("data_directory", folder));
        checkFolder(folder);
        settings.forEach(files::noticeIfIgnored);
        settings.put("data_directory", folder);
        settings.putIfAbsent("config_file", folder + "/postgresql.conf");
        settings.putIfAbsent("hba_file", folder + "/pg_hba.conf");
        settings.putIfAbsent("listen_addresses", "localhost");
        settings.put("server_version", LocalInstance.versionOf(context, Dialect.POSTGRES));
        return setupIn(folder);
    }

    /**
     * The settings after a SIGHUP. What needs a restart stays as it is, and so does what the command line gave.
     */
    SortedMap<String, String> reread(Setup setup) {
        SortedMap<String, String> given = readOptions();
        PostgresFiles files = new PostgresFiles(context);
        files.read(setup.settings().getOrDefault("config_file", setup.folder() + "/postgresql.conf"));
        files.readAltered(setup.folder());
        if (!files.problems.isEmpty()) {
            PostgresLog.print(process, files.report("LOG", "; no changes were applied"));
            return setup.settings();
        }
        setup.settings().forEach((name, value) -> {
            if (files.settings.containsKey(name) || given.containsKey(name) || needsRestart(name)) {
                settings.put(name, value);
            } else {
                PostgresLog.print(
                        process, "LOG:  parameter \"" + name + "\" removed from configuration file, reset to default");
            }
        });
        files.settings.forEach((name, value) -> {
            String usual = ServerSettings.postgres(name)
                    .map(ServerSettings.Postgres::usual)
                    .orElse("");
            boolean differs = !value.equals(settings.getOrDefault(name, usual));
            if (differs && needsRestart(name)) {
                files.complain(
                        files.sourceOf(name),
                        "parameter \"" + name + "\" cannot be changed without restarting the server");
                PostgresLog.print(process, files.problems.get(files.problems.size() - 1));
            } else if (differs && !given.containsKey(name)) {
                settings.put(name, value);
                files.noticeIfIgnored(name, value);
                PostgresLog.print(process, "LOG:  parameter \"" + name + "\" changed to \"" + value + "\"");
            }
        });
        if (!files.problems.isEmpty()) {
            PostgresLog.print(process, files.verdict("LOG", "; unaffected changes were applied"));
        }
        return settings;
    }

    private static boolean needsRestart(String name) {
        return ServerSettings.postgres(name)
                .filter(ServerSettings.Postgres::needsRestart)
                .isPresent();
    }

    /** Each rule as its kind, database, user, address and method. */
    static List<List<String>> accessRules(Context process, String file) {
        List<List<String>> rules = new ArrayList<>();
        int number = 0;
        for (String line : process.files().linesOf(file)) {
            number++;
            List<String> words = new ArrayList<>(Splitter.on(CharMatcher.whitespace())
                    .omitEmptyStrings()
                    .splitToList(Texts.truncate(line, MAX_LINE_LENGTH, "").replaceFirst("#.*", "")));
            if (!words.isEmpty()) {
                words.addAll(Math.min(3, words.size()), words.get(0).equals("local") ? List.of("") : List.of());
                String problem = !words.get(0).matches("local|host(no)?(ssl|gssenc)?")
                        ? "invalid connection type \"" + words.get(0) + "\""
                        : words.size() < 5 ? "end-of-line before authentication method" : "";
                if (!problem.isEmpty()) {
                    throw PostgresLog.fatal(
                            process,
                            "LOG:  " + problem,
                            "CONTEXT:  line " + number + " of configuration file \"" + file + "\"",
                            "FATAL:  could not load " + file);
                } else if (!words.get(4).matches("trust|reject|md5|password|scram-sha-256")
                        || rules.size() == MAX_ENTRIES) {
                    process.notice(
                            "postgres: a rule of pg_hba.conf with a netmask or a method other than trust, reject or a password is not simulated, and is ignored");
                } else {
                    rules.add(List.copyOf(words.subList(0, 5)));
                }
            }
        }
        if (rules.isEmpty()) {
            throw PostgresLog.fatal(
                    process,
                    process.files().exists(file)
                            ? "LOG:  configuration file \"" + file + "\" contains no entries"
                            : "LOG:  could not open file \"" + file + "\": No such file or directory",
                    "FATAL:  could not load " + file);
        }
        return rules;
    }

    private Setup setupIn(String folder) {
        Integer port = Ints.tryParse(settings.getOrDefault("port", ""));
        if (port == null || port < 1 || port > 65_535) {
            throw PostgresLog.fatal(
                    process, "FATAL:  invalid value for parameter \"port\": \"" + settings.get("port") + "\"");
        }
        List<String> addresses = Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(settings.getOrDefault("listen_addresses", ""));
        Setup.Reach reach = addresses.isEmpty()
                ? Setup.Reach.SOCKET
                : addresses.stream().allMatch(Ports::isLoopback) ? Setup.Reach.LOOPBACK : Setup.Reach.NETWORK;
        String sockets =
                settings.getOrDefault("unix_socket_directories", SOCKET_FOLDER).replaceFirst(",.*", "");
        return new Setup(
                folder,
                port,
                reach,
                sockets.isEmpty() ? "/dev/null" : socketOf(sockets, port),
                settings,
                accessRules(process, settings.getOrDefault("hba_file", "")));
    }

    private SortedMap<String, String> readOptions() {
        SortedMap<String, String> given = new TreeMap<>();
        Iterator<String> rest = process.arguments().iterator();
        while (rest.hasNext()) {
            String word = rest.next();
            if (!word.startsWith("-") || word.length() < 2) {
                throw new Failure(
                        "postgres: invalid argument: \"" + word + "\"\nTry \"postgres --help\" for more information.");
            }
            String value = word.length() > 2 || !rest.hasNext() ? word.substring(2) : rest.next();
            String assignment = switch (word.charAt(1)) {
                case 'c', '-' -> value;
                case 'D' -> "data_directory=" + value;
                case 'p' -> "port=" + value;
                case 'h' -> "listen_addresses=" + value;
                case 'k' -> "unix_socket_directories=" + value;
                case 'N' -> "max_connections=" + value;
                case 'B' -> "shared_buffers=" + value;
                default -> throw new NotSimulatedException("the option " + word + " is not simulated");
            };
            List<String> parts = Splitter.on('=').limit(2).splitToList(assignment);
            if (parts.size() < 2) {
                throw PostgresLog.fatal(
                        process,
                        "FATAL:  " + (word.charAt(1) == 'c' ? "-c " : "--") + assignment + " requires a value");
            }
            new PostgresFiles(context)
                    .problemWith(parts.get(0).replace('-', '_'), parts.get(1), given)
                    .ifPresent(problem -> {
                        throw PostgresLog.fatal(process, "FATAL:  " + problem);
                    });
        }
        return given;
    }

    private void checkFolder(String folder) {
        Inode inode = process.files()
                .find(folder)
                .orElseThrow(
                        () -> PostgresLog.fatal(process, "FATAL:  data directory \"" + folder + "\" does not exist"));
        String version = process.files().linesOf(folder + "/PG_VERSION").stream()
                .findFirst()
                .orElse("");
        if (inode.uid() != process.user().uid()) {
            throw PostgresLog.fatal(
                    process,
                    "FATAL:  data directory \"" + folder + "\" has wrong ownership",
                    "HINT:  The server must be started by the user that owns the data directory.");
        } else if ((inode.mode() & 027) != 0) {
            throw PostgresLog.fatal(
                    process,
                    "FATAL:  data directory \"" + folder + "\" has invalid permissions",
                    "DETAIL:  Permissions should be u=rwx (0700) or u=rwx,g=rx (0750).");
        } else if (version.isEmpty()) {
            throw PostgresLog.fatal(
                    process,
                    "FATAL:  \"" + folder + "\" is not a valid data directory",
                    "DETAIL:  File \"" + folder + "/PG_VERSION\" is missing.");
        } else if (!version.equals(Integer.toString(Release.of(context).major()))) {
            throw PostgresLog.fatal(
                    process,
                    "FATAL:  database files are incompatible with server",
                    "DETAIL:  The data directory was initialized by PostgreSQL version " + version
                            + ", which is not compatible with this version "
                            + LocalInstance.versionOf(context, Dialect.POSTGRES) + ".");
        } else if (process.files().exists(folder + "/standby.signal")) {
            process.notice("postgres: a standby is not simulated; this server is a primary");
        }
    }
}
