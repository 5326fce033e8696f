package dev.kubesim.engine.program.nettools;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** dig, which asks for the name as it is given unless told to +search. */
record Dig(Station station) {
    private static final ImmutableSet<String> TYPES =
            ImmutableSet.of("A", "AAAA", "CNAME", "SRV", "PTR", "TXT", "MX", "NS", "ANY");
    private static final ImmutableSet<String> FLAGS =
            ImmutableSet.of("+short", "+search", "+noall", "+answer", "-x", "-t", "-4");

    /** The TTL of CoreDNS's kubernetes plugin, as clusters configure it. */
    private static final int TTL_SECONDS = 30;

    Step run() {
        List<String> arguments = station.context().arguments();
        String server = last(argument -> argument.startsWith("@")).orElse("@").substring(1);
        String type = arguments.contains("-x")
                ? "PTR"
                : last(Dig::isType).map(Ascii::toUpperCase).orElse("A");
        last(argument -> isFlag(argument) && !FLAGS.contains(argument)).ifPresent(flag -> {
            throw new BadInputException(
                    "unsupported option '" + flag + "'; those supported are " + String.join(" ", FLAGS));
        });
        String name = last(argument -> !isFlag(argument) && !isType(argument) && !argument.startsWith("@"))
                .orElseThrow(() -> new BadInputException("usage: dig [@SERVER] NAME [TYPE] [+short] [+search]"));
        return Query.run(
                station.context(),
                () -> station.query(server, name, type, arguments.contains("+search")),
                answer ->
                        show(answer, type, server.isEmpty() ? station.resolver().server() : server),
                9);
    }

    private Optional<String> last(Predicate<String> test) {
        return Streams.findLast(station.context().arguments().stream().filter(test));
    }

    private static boolean isFlag(String argument) {
        return argument.startsWith("+") || argument.startsWith("-");
    }

    private static boolean isType(String argument) {
        return TYPES.contains(Ascii.toUpperCase(argument));
    }

    private int show(DnsAnswer answer, String type, String server) {
        List<String> arguments = station.context().arguments();
        Output out = station.context().stdout();
        String records = answer.entries().stream()
                .map(entry -> arguments.contains("+short")
                        ? entry.value() + "\n"
                        : entry.name() + ". " + TTL_SECONDS + "\tIN\t" + entry.type() + "\t" + entry.value() + "\n")
                .collect(Collectors.joining());
        if (arguments.contains("+short") || arguments.contains("+noall")) {
            out.print(records);
            return 0;
        }
        out.println("\n; <<>> DiG <<>> " + String.join(" ", arguments));
        out.println(";; ->>HEADER<<- opcode: QUERY, status: " + answer.status());
        out.println(";; flags: qr aa rd; QUERY: 1, ANSWER: " + answer.entries().size() + "\n");
        out.println(";; QUESTION SECTION:\n;" + CharMatcher.is('.').trimTrailingFrom(answer.name()) + ".\tIN\t" + type
                + "\n");
        out.print(records.isEmpty() ? "" : ";; ANSWER SECTION:\n" + records + "\n");
        out.println(";; SERVER: " + server + "#53(" + server + ") (UDP)\n");
        return 0;
    }
}
