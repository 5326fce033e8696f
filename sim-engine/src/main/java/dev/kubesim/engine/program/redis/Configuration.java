package dev.kubesim.engine.program.redis;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.program.database.Vocabulary;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The directives in force. It holds only those that were given. */
final class Configuration {
    static final ImmutableSortedMap<String, String> DEFAULTS = Vocabulary.table(Configuration.class, "directives.txt");

    private static final ImmutableMap<String, String> OLD_NAMES =
            ImmutableMap.of("slaveof", "replicaof", "slave-read-only", "replica-read-only");
    private static final ImmutableMap<String, String> CHOICES = ImmutableMap.of(
            "maxmemory-policy",
                    "volatile-lru, volatile-lfu, volatile-random, volatile-ttl, allkeys-lru, allkeys-lfu, allkeys-random, noeviction",
            "loglevel", "debug, verbose, notice, warning, nothing",
            "appendfsync", "everysec, always, no",
            "supervised", "upstart, systemd, auto, no",
            "enable-protected-configs", "no, yes, local");
    private static final ImmutableSet<String> SEVERAL_WORDS = Vocabulary.of(
            "bind save replicaof client-output-buffer-limit oom-score-adj-values latency-tracking-info-percentiles shutdown-on-sigint shutdown-on-sigterm");

    /** Those that would change what a client meets. The others that nothing here reads only tune the real server. */
    private static final Pattern NOT_SIMULATED = Pattern.compile(
            "cluster-enabled|tls-(port|replication|cluster)|aclfile|unixsocket|notify-keyspace-events|masteruser|min-(replicas|slaves)-to-write"
                    + "|timeout|maxclients|(replica|slave)-serve-stale-data|shutdown-on-.*|syslog-enabled|enable-debug-command");

    private static final Pattern SIZE_NAME =
            Pattern.compile("maxmemory|.*-(size|limit|len|value|bytes|clients|buffer)");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15})(?:([kmg])(b?)|b)?");
    private static final int MAX_VALUE_LENGTH = 4096;
    private static final String RENAMED = "rename-command ";

    private final SortedMap<String, String> given = new TreeMap<>();

    /** "" if it was started without one. */
    String file = "";

    String get(String name) {
        String current = OLD_NAMES.getOrDefault(name, name);
        return given.getOrDefault(current, DEFAULTS.getOrDefault(current, ""));
    }

    /** The command that clients reach under that name, in lower case; "" if rename-command has taken it away. */
    String commandCalled(String name) {
        return given.getOrDefault(RENAMED + name, name);
    }

    /** @param wanted "" to leave it without a name */
    void renameCommand(String name, String wanted) {
        String command = commandCalled(name);
        require(Commands.exists(command), "No such command in rename-command");
        require(wanted.length() <= MAX_VALUE_LENGTH, "kubesim: a value holds at most " + MAX_VALUE_LENGTH + " bytes");
        given.remove(RENAMED + name);
        if (Commands.exists(name)) {
            given.put(RENAMED + name, "");
        }
        if (!wanted.isEmpty()) {
            require(!Commands.exists(commandCalled(wanted)), "Target command name already exists");
            given.put(RENAMED + wanted, command);
        }
    }

    boolean isGiven(String name) {
        return given.containsKey(name);
    }

    boolean isOn(String name) {
        return get(name).equals("yes");
    }

    long number(String name) {
        return Long.parseLong(get(name));
    }

    String path(String name) {
        return Reply.toUnicode(get(name));
    }

    List<String> words(String name) {
        return Splitter.on(' ').omitEmptyStrings().splitToList(get(name));
    }

    int port() {
        return (int) number("port");
    }

    String firstAddress() {
        return words("bind").stream().findFirst().orElse("*");
    }

    boolean isLoopbackOnly() {
        return words("bind").stream()
                .allMatch(address -> Ports.isLoopback(CharMatcher.is('-').trimLeadingFrom(address)));
    }

    /** What a notice says of the directive, if its value asks for more than is simulated. */
    Optional<String> notice(String name) {
        return NOT_SIMULATED.matcher(name).matches() && !get(name).equals(DEFAULTS.get(name))
                ? Optional.of("redis-server: the directive \"" + name + "\" is not simulated, and is ignored")
                : Optional.empty();
    }

    static boolean takesSeveralWords(String name) {
        return SEVERAL_WORDS.contains(OLD_NAMES.getOrDefault(name, name));
    }

    /** @throws Refusal with the reason alone */
    void set(String name, String value) {
        String current = OLD_NAMES.getOrDefault(name, name);
        if (value.length() > MAX_VALUE_LENGTH) {
            throw new Refusal("kubesim: a value holds at most " + MAX_VALUE_LENGTH + " bytes");
        }
        given.put(current, checked(current, value));
    }

    private static String checked(String name, String value) {
        String usual = DEFAULTS.getOrDefault(name, "");
        String lower = Ascii.toLowerCase(value);
        String choices = CHOICES.get(name);
        if (choices != null) {
            require(
                    Splitter.on(", ").splitToList(choices).contains(lower),
                    "argument(s) must be one of the following: " + choices);
            return lower;
        } else if ((usual.equals("yes") || usual.equals("no"))
                && !name.startsWith("enable-")
                && !name.equals("tls-auth-clients")) {
            require(lower.equals("yes") || lower.equals("no"), "argument must be 'yes' or 'no'");
            return lower;
        } else if (Longs.tryParse(usual) != null) {
            return Long.toString(
                    SIZE_NAME.matcher(name).matches() && !value.matches("-\\d+|\\d+%")
                            ? size(lower)
                            : integer(name, value.replace("%", ""), usual));
        }
        List<String> words = Splitter.on(' ').omitEmptyStrings().splitToList(value);
        switch (name) {
            case "save" ->
                require(
                        words.size() % 2 == 0 && words.stream().allMatch(word -> word.matches("\\d{1,9}")),
                        "Invalid save parameters");
            case "dbfilename", "appendfilename" ->
                require(!value.contains("/"), name + " can't be a path, just a filename");
            case "replicaof" -> {
                require(words.size() == 2, "wrong number of arguments");
                if (lower.equals("no one")) {
                    return "";
                }
                require(
                        words.get(1).matches("\\d{1,5}") && Integer.parseInt(words.get(1)) <= 65_535,
                        "Invalid master port");
            }
            default -> {}
        }
        return value;
    }

    private static long size(String value) {
        Matcher size = SIZE.matcher(value);
        require(size.matches(), "argument must be a memory value");
        int power = size.group(2) == null ? 0 : "kmg".indexOf(size.group(2)) + 1;
        return LongMath.saturatedMultiply(
                Long.parseLong(size.group(1)), LongMath.pow("b".equals(size.group(3)) ? 1024 : 1000, power));
    }

    private static long integer(String name, String value, String usual) {
        Long number = Longs.tryParse(value);
        if (number == null) {
            throw new Refusal("argument couldn't be parsed into an integer");
        }
        long least = name.equals("databases") ? 1 : 0;
        long most = name.endsWith("port") ? 65_535 : Integer.MAX_VALUE;
        boolean isUnbounded = !name.matches(".*port|databases|timeout|tcp-.*") || usual.startsWith("-");
        require(
                isUnbounded || (number >= least && number <= most),
                "argument must be between " + least + " and " + most + " inclusive");
        return number;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new Refusal(otherwise);
        }
    }
}
