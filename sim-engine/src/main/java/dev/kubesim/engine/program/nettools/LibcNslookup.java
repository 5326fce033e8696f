package dev.kubesim.engine.program.nettools;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.network.Resolver;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The nslookup of BusyBox 1.28 and earlier. It asks the C library, so it follows /etc/hosts and the search path as any program does. */
record LibcNslookup(Station station) {
    /** The 1.x that replaced it. */
    static final int REPLACED_IN = 29;

    Step run() {
        Context context = station.context();
        List<String> arguments = context.arguments();
        if (arguments.isEmpty() || arguments.size() > 2 || arguments.get(0).startsWith("-")) {
            context.stderr()
                    .println("BusyBox v" + station.program().image().version()
                            + " multi-call binary.\n\nUsage: nslookup [HOST] [SERVER]");
            return Step.exit(1);
        }
        return Query.run(
                context,
                Station.DNS_PATIENCE_MILLIS,
                () -> {
                    Resolver resolver = resolver();
                    show("Server:", resolver.server(), List.of(resolver.server()), resolver);
                    context.stdout().println("");
                    DnsAnswer answer = station.network().dns().resolve(station.peer(), resolver, arguments.get(0));
                    station.network().showQuery(station.peer(), answer);
                    if (answer.addresses().isEmpty()) {
                        return answer.status() == DnsAnswer.Status.TIMED_OUT
                                ? OptionalInt.empty()
                                : OptionalInt.of(fail());
                    }
                    show("Name:", arguments.get(0), answer.addresses(), resolver);
                    return OptionalInt.of(0);
                },
                this::fail);
    }

    private Resolver resolver() {
        Resolver usual = station.resolver();
        List<String> arguments = station.context().arguments();
        if (arguments.size() == 1) {
            return usual;
        }
        String server = Query.addressOf(station, arguments.get(1))
                .orElseThrow(() -> new BadInputException("bad address '" + arguments.get(1) + "'"));
        return new Resolver(List.of(server), usual.searchPath(), usual.ndots(), usual.hosts());
    }

    private void show(String header, String name, List<String> addresses, Resolver resolver) {
        Output out = station.context().stdout();
        out.println(Strings.padEnd(header, 10, ' ') + " " + name);
        for (int index = 0; index < addresses.size(); index++) {
            String address = addresses.get(index);
            out.println("Address " + (index + 1) + ": " + address
                    + nameOf(address, resolver).map(found -> " " + found).orElse(""));
        }
    }

    private Optional<String> nameOf(String address, Resolver resolver) {
        return resolver.hosts().entrySet().stream()
                .filter(entry -> entry.getValue().equals(address))
                .map(Map.Entry::getKey)
                .findFirst()
                .or(() -> station
                        .network()
                        .dns()
                        .ask(station.peer(), resolver.server(), Station.reverseOf(address), "PTR")
                        .entries()
                        .stream()
                        .map(entry -> CharMatcher.is('.').trimTrailingFrom(entry.value()))
                        .findFirst());
    }

    private int fail() {
        station.context()
                .stderr()
                .println("nslookup: can't resolve '"
                        + station.context().arguments().get(0) + "'");
        return 1;
    }
}
