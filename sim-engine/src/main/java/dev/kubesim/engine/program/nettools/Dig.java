package dev.kubesim.engine.program.nettools;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** dig, which asks for the name as it is given unless told to +search. */
record Dig(Station station) {
    private static final ImmutableSet<String> TYPES =
            Sets.union(Query.TYPES, ImmutableSet.of("NS", "SOA")).immutableCopy();
    private static final Pattern FLAG = Pattern.compile(
            "\\+(short|search|noall|answer|nocmd|nostats|time(out)?=\\d{1,4}|(tries|retry)=\\d{1,2})|-[xt4]");

    /** The TTL of CoreDNS's kubernetes plugin, as clusters configure it. */
    private static final int TTL_SECONDS = 30;

    Step run() {
        last(argument -> isFlag(argument) && !FLAG.matcher(argument).matches()).ifPresent(flag -> {
            throw new NotSimulatedException("the option " + flag
                    + " is not simulated; these are: +short +search +noall +answer +time +tries -x -t");
        });
        String server = last(argument -> argument.startsWith("@")).orElse("@").substring(1);
        String type =
                has("-x") ? "PTR" : last(Dig::isType).map(Ascii::toUpperCase).orElse("A");
        String name = last(argument ->
                        !isFlag(argument) && !isType(argument) && !argument.startsWith("@") && !argument.equals("IN"))
                .orElseThrow(() ->
                        new NotSimulatedException("the root zone is not simulated; use dig [@SERVER] NAME [TYPE]"));
        int tries = number("+tries", number("+retry", 2) + 1);
        Query.Question question =
                new Query.Question(server, name, type, has("+search"), tries, 1000L * number("+time", 5) * tries);
        return Query.ofBind(station, question, answer -> show(answer, question), 9);
    }

    private boolean has(String flag) {
        return station.context().arguments().contains(flag);
    }

    private int number(String flag, int absent) {
        return last(argument -> argument.startsWith(flag))
                .map(given -> Integer.parseInt(given.substring(given.indexOf('=') + 1)))
                .orElse(absent);
    }

    private Optional<String> last(Predicate<String> test) {
        return com.google.common.collect.Streams.findLast(
                station.context().arguments().stream().filter(test));
    }

    private static boolean isFlag(String argument) {
        return argument.startsWith("+") || argument.startsWith("-");
    }

    private static boolean isType(String argument) {
        return TYPES.contains(Ascii.toUpperCase(argument));
    }

    private int show(DnsAnswer answer, Query.Question question) {
        Output out = station.context().stdout();
        String records = answer.entries().stream()
                .map(entry -> (has("+short")
                                ? entry.value()
                                : row(
                                        entry.name() + ".",
                                        Integer.toString(TTL_SECONDS),
                                        "IN",
                                        entry.type(),
                                        entry.value()))
                        + "\n")
                .collect(Collectors.joining());
        if (has("+short") || has("+noall")) {
            out.print(has("+short") || has("+answer") ? records : "");
            return 0;
        }
        String server = question.server().isEmpty() ? station.resolver().server() : question.server();
        if (!has("+nocmd")) {
            out.println("\n; <<>> DiG 9.18 <<>> "
                    + String.join(" ", station.context().arguments()) + "\n;; global options: +cmd");
        }
        out.println(";; Got answer:\n;; ->>HEADER<<- opcode: QUERY, status: " + answer.status() + ", id: "
                + station.context().now() % 65_536);
        out.println(";; flags: qr " + (answer.isAuthoritative() ? "aa rd" : "rd ra") + "; QUERY: 1, ANSWER: "
                + answer.entries().size() + ", AUTHORITY: 0, ADDITIONAL: 0\n");
        out.println(";; QUESTION SECTION:\n;"
                + row(CharMatcher.is('.').trimTrailingFrom(answer.name()) + ".", "", "IN", question.type()) + "\n");
        out.print(records.isEmpty() ? "" : ";; ANSWER SECTION:\n" + records + "\n");
        if (!has("+nostats")) {
            out.println(";; Query time: 1 msec\n;; SERVER: "
                    + Query.addressOf(station, server).orElse(server) + "#53(" + server + ") (UDP)\n");
        }
        return 0;
    }

    /** Tabs lead to the columns 24, 32, 40 and 48. A cell that starts beyond its own gets a space. */
    private static String row(String... cells) {
        StringBuilder text = new StringBuilder(cells[0]);
        int column = cells[0].length();
        for (int index = 1; index < cells.length; index++) {
            if (!cells[index].isEmpty()) {
                int wanted = Math.max(16 + 8 * index, column + 1);
                text.append("\t".repeat(wanted / 8 - column / 8))
                        .append(wanted / 8 == column / 8 ? " " : "")
                        .append(cells[index]);
                column = wanted + cells[index].length();
            }
        }
        return text.toString();
    }
}
