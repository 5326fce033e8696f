package dev.kubesim.engine.program.nettools;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.network.Addresses;
import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** getent, which is how an image without DNS tools looks up a name. It asks as the C library does: the hosts file comes first. */
record Getent(Station station) {
    private static final int NOT_FOUND = 2;
    private static final ImmutableSet<String> TABLES = ImmutableSet.of("passwd", "group", "shadow");
    private static final ImmutableSet<String> OF_HOSTS = ImmutableSet.of("hosts", "ahosts", "ahostsv4");
    private static final ImmutableSet<String> OTHERS = ImmutableSet.of(
            "ahostsv6",
            "aliases",
            "ethers",
            "gshadow",
            "initgroups",
            "netgroup",
            "networks",
            "protocols",
            "rpc",
            "services");

    /** An address and its names, of which the first is the canonical one. */
    private record Host(String address, List<String> names) {}

    Step run() {
        Context context = station.context();
        List<String> words = Utility.options(context, "").operands();
        String database = words.isEmpty() ? "" : words.get(0);
        List<String> keys = words.stream().skip(1).toList();
        if (TABLES.contains(database)) {
            return Step.exit(printRows("/etc/" + database, keys));
        } else if (OF_HOSTS.contains(database)) {
            return Query.run(context, Station.DNS_PATIENCE_MILLIS, () -> printHosts(database, keys), () -> NOT_FOUND);
        } else if (OTHERS.contains(database)) {
            throw new NotSimulatedException("the database " + database + " is not simulated");
        }
        context.stderr()
                .println((words.isEmpty() ? "getent: wrong number of arguments" : "Unknown database: " + database)
                        + "\nTry `getent --help' or `getent --usage' for more information.");
        return Step.exit(words.isEmpty() ? 64 : 1);
    }

    private int printRows(String path, List<String> keys) {
        Context context = station.context();
        List<String> rows =
                context.files().permits(path, Inode.READ) ? context.files().linesOf(path) : List.of();
        int exitCode = 0;
        for (String key : keys) {
            context.charge(300L * rows.size());
            int column = Ints.tryParse(key) == null ? 0 : 2;
            Optional<String> found = rows.stream()
                    .filter(row -> key.equals(Iterables.get(Splitter.on(':').split(row), column, "")))
                    .findFirst();
            found.ifPresent(context.stdout()::println);
            exitCode = found.isPresent() ? exitCode : NOT_FOUND;
        }
        if (keys.isEmpty()) {
            rows.forEach(context.stdout()::println);
        }
        return exitCode;
    }

    /** Empty if no server answered. */
    private OptionalInt printHosts(String database, List<String> keys) {
        if (keys.isEmpty()) {
            hostsFile().forEach(host -> print(host, ""));
        }
        int exitCode = 0;
        for (String key : keys) {
            List<Host> found = fromFile(database, key);
            if (found.isEmpty()) {
                DnsAnswer answer = database.equals("hosts") && Addresses.isAddress(key)
                        ? station.query("", Station.reverseOf(key), "PTR", false)
                        : station.resolve(key);
                if (answer.status() == DnsAnswer.Status.TIMED_OUT) {
                    return OptionalInt.empty();
                }
                found = hostsIn(answer, key);
            }
            if (database.equals("hosts")) {
                found.forEach(host -> print(host, key));
            } else {
                printSocketTypes(found);
            }
            exitCode = found.isEmpty() ? NOT_FOUND : exitCode;
        }
        return OptionalInt.of(exitCode);
    }

    /** "hosts" asks for IPv6 first, and for IPv4 only if there is none. */
    private List<Host> fromFile(String database, String key) {
        List<Host> matching = hostsFile().stream()
                .filter(host -> host.names().contains(key)
                        || (database.equals("hosts") && host.address().equals(key)))
                .toList();
        List<Host> six =
                matching.stream().filter(host -> host.address().contains(":")).toList();
        List<Host> four =
                matching.stream().filter(host -> !host.address().contains(":")).toList();
        return switch (database) {
            case "hosts" -> (six.isEmpty() ? four : six).stream().limit(1).toList();
            case "ahostsv4" -> four;
            default -> Stream.concat(six.stream(), four.stream()).toList();
        };
    }

    private List<Host> hostsFile() {
        return station.context().files().linesOf("/etc/hosts").stream()
                .map(line -> Splitter.on(CharMatcher.whitespace())
                        .omitEmptyStrings()
                        .splitToList(Cut.at('#', line).before()))
                .filter(words -> words.size() > 1)
                .map(words -> new Host(words.get(0), words.subList(1, words.size())))
                .toList();
    }

    private static List<Host> hostsIn(DnsAnswer answer, String key) {
        List<String> aliases = answer.entries().stream()
                .filter(entry -> entry.type().equals("CNAME"))
                .map(DnsAnswer.Entry::name)
                .toList();
        return answer.entries().stream()
                .filter(entry -> !entry.type().equals("CNAME"))
                .map(entry -> entry.type().equals("PTR")
                        ? new Host(key, List.of(CharMatcher.is('.').trimTrailingFrom(entry.value())))
                        : new Host(
                                entry.value(),
                                Stream.concat(Stream.of(entry.name()), aliases.stream())
                                        .toList()))
                .toList();
    }

    /** musl gives the canonical name and the one asked for as aliases too. */
    private void print(Host host, String key) {
        String name = host.names().get(0);
        boolean isMusl = station.context().files().exists("/etc/alpine-release");
        station.context()
                .stdout()
                .println(
                        isMusl
                                ? Strings.padEnd(host.address(), 16, ' ') + "  " + name + "  " + name
                                        + (key.equals(name) || key.equals(host.address()) ? "" : " " + key)
                                : Strings.padEnd(host.address(), 15, ' ') + " " + String.join(" ", host.names()));
    }

    private void printSocketTypes(List<Host> hosts) {
        for (Host host : hosts) {
            String address = Strings.padEnd(host.address(), 15, ' ');
            station.context()
                    .stdout()
                    .println(address + " STREAM "
                            + (host.equals(hosts.get(0)) ? host.names().get(0) : "") + "\n" + address + " DGRAM  \n"
                            + address + " RAW    ");
        }
    }
}
