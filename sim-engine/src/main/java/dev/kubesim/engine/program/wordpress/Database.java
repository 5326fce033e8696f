package dev.kubesim.engine.program.wordpress;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.network.Upstreams;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.program.sql.Complaint;
import dev.kubesim.engine.program.sql.Outcome;
import dev.kubesim.engine.program.sql.Row;
import dev.kubesim.engine.program.sqlnet.Answer;
import dev.kubesim.engine.program.sqlnet.Message;
import dev.kubesim.engine.program.sqlnet.SqlCalls;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** WordPress's use of its database during one request. Of its twelve tables it has three, with a few of their columns. */
final class Database {
    static final String CONFIGURATION = "/wp-config.php";
    static final Bytes FROM_VARIABLES = Bytes.utf8(
            "<?php\n// The database's settings come from the variables WORDPRESS_DB_HOST, _USER, _PASSWORD and _NAME.\n");

    /** PHP's default_socket_timeout. */
    private static final long PATIENCE_MILLIS = 60_000;

    private static final String CANNOT_CONNECT = "2002";

    /** @param isLoggedIn whether only the choice of the database has failed */
    record Failed(boolean isLoggedIn, String code, String reason) {}

    private final ProgramContext context;
    private final String prefix;
    private Optional<Failed> failure = Optional.empty();
    private long waitedMillis;

    Database(ProgramContext context) {
        this.context = context;
        this.prefix = setting("TABLE_PREFIX", "wp_").replaceAll("\\W", "");
    }

    /** Before 5.7, the image's entrypoint logs in as root unless told otherwise, and makes the database. */
    static boolean isMadeByEntrypoint(ProgramContext context) {
        return Release.of(context).isBefore(5, 7);
    }

    /** Gives the server's complaint about the statement, if there is one. */
    Optional<String> create() {
        Answer answer = run("", List.of("CREATE DATABASE IF NOT EXISTS `" + name().replace("`", "``") + "`"));
        if (answer.standing().version().matches("[89]\\..*")) {
            context.notice(
                    "WordPress: whether an old image's PHP can log in to MySQL 8 or later is not simulated: here it can");
        }
        return answer.complaint().map(Complaint::message);
    }

    String host() {
        return setting("DB_HOST", "mysql");
    }

    Optional<Failed> failure() {
        return failure;
    }

    long waitedMillis() {
        return waitedMillis;
    }

    boolean isDebugging() {
        return !setting("DEBUG", "").matches("0?");
    }

    /** Empty before the installation. */
    Map<String, String> options() {
        Map<String, String> options = new TreeMap<>();
        select("SELECT option_name, option_value FROM " + prefix + "options")
                .forEach(row -> options.put(row.cell(0).orElse(""), row.cell(1).orElse("")));
        return options;
    }

    /** The latest, each as its title and its text. */
    List<Row> posts() {
        return select("SELECT post_title, post_content FROM " + prefix
                + "posts WHERE post_status = 'publish' ORDER BY ID DESC LIMIT 10");
    }

    /** Gives the error, if there is one. */
    Optional<String> install(String site, String title, String user, String email) {
        String id = " bigint unsigned NOT NULL AUTO_INCREMENT PRIMARY KEY, ";
        return run(List.of(
                        "CREATE TABLE IF NOT EXISTS " + prefix + "options (option_id" + id
                                + "option_name varchar(191) NOT NULL UNIQUE, option_value longtext NOT NULL)",
                        "CREATE TABLE IF NOT EXISTS " + prefix + "users (ID" + id
                                + "user_login varchar(200) NOT NULL, user_email varchar(200) NOT NULL)",
                        "CREATE TABLE IF NOT EXISTS " + prefix + "posts (ID" + id
                                + "post_title text NOT NULL, post_content longtext NOT NULL, post_status varchar(20) NOT NULL DEFAULT 'publish')",
                        "INSERT INTO " + prefix + "users (user_login, user_email) VALUES (" + quoted(user) + ", "
                                + quoted(email) + ")",
                        "INSERT INTO " + prefix
                                + "posts (post_title, post_content) VALUES ('Hello world!', 'Welcome to WordPress. This is your first post. Edit or delete it, then start writing!')",
                        "INSERT IGNORE INTO " + prefix + "options (option_name, option_value) VALUES ('siteurl', "
                                + quoted(site) + "), ('home', " + quoted(site) + "), ('blogname', " + quoted(title)
                                + "), ('admin_email', " + quoted(email) + ")"))
                .complaint()
                .map(Complaint::message)
                .or(() -> failure.map(Failed::reason));
    }

    private List<Row> select(String sql) {
        return run(List.of(sql)).outcomes().stream()
                .map(Outcome::grid)
                .filter(Objects::nonNull)
                .flatMap(grid -> grid.rows().stream())
                .toList();
    }

    private String name() {
        return setting("DB_NAME", "wordpress");
    }

    private Answer run(List<String> statements) {
        return run(name(), statements);
    }

    /** To PHP, "localhost" is a socket file, which the container does not have. */
    private Answer run(String database, List<String> statements) {
        List<String> place = Splitter.on(':').splitToList(host());
        String host = place.get(0);
        List<String> addresses = host.matches("(localhost)?")
                ? List.of()
                : context.upstreams().resolve(host).addresses();
        if (addresses.isEmpty()) {
            return unreached(
                    host.matches("(localhost)?")
                            ? "No such file or directory"
                            : "php_network_getaddresses: getaddrinfo for " + host
                                    + " failed: Name or service not known");
        }
        boolean isOld = isMadeByEntrypoint(context);
        Message.Login login = new Message.Login(
                false,
                setting("DB_USER", isOld ? "root" : "example username"),
                setting("DB_PASSWORD", isOld ? "" : "example password"),
                database,
                false);
        int port = place.size() > 1 ? requireNonNullElse(Ints.tryParse(place.get(1)), 3306) : 3306;
        Upstreams.Answer reply =
                context.upstreams().ask(addresses.get(0), port, SqlCalls.of(login, statements, context.process()));
        waitedMillis += reply.outcome() == Upstreams.Outcome.CONNECT_TIMEOUT
                ? PATIENCE_MILLIS
                : reply.reply().latencyMillis();
        Answer answer = SqlCalls.answerIn(reply.reply(), context.process());
        if (!answer.isFromServer()) {
            return unreached(
                    switch (reply.outcome()) {
                        case REFUSED -> "Connection refused";
                        case CONNECT_TIMEOUT -> "Connection timed out";
                        default -> "MySQL server has gone away";
                    });
        }
        answer.complaint()
                .filter(complaint -> answer.standing().version().isEmpty())
                .ifPresent(complaint -> failure = Optional.of(new Failed(
                        complaint.code().matches("104[49].*"),
                        complaint.code().replaceFirst("\\D.*", ""),
                        complaint.message())));
        return answer;
    }

    private Answer unreached(String reason) {
        failure = Optional.of(new Failed(false, CANNOT_CONNECT, reason));
        return Answer.of(Answer.Trouble.CLOSED);
    }

    private String setting(String name, String usual) {
        Context process = context.process();
        String file = process.environment().getOrDefault("WORDPRESS_" + name + "_FILE", "");
        return file.isEmpty()
                ? process.environment().getOrDefault("WORDPRESS_" + name, usual)
                : CharMatcher.anyOf("\r\n")
                        .trimTrailingFrom(String.join("\n", process.files().linesOf(file)));
    }

    private static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
