package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.VisibleProcess;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** netstat and ss. They list only what listens. */
record Sockets(Context context, Sandbox sandbox, Ports ports, Map<Integer, String> portsOfNode) {
    private static final String OPTIONS = "a|all l|listening n|numeric p|programs|processes t|tcp u|udp";

    private record Listener(String address, String port, Optional<VisibleProcess> process) {
        boolean isIpv6() {
            return address.equals("::");
        }
    }

    Step netstat() {
        Options options = Utility.options(context, OPTIONS + " r|route");
        if (options.has("r")) {
            return new Interfaces(context, sandbox)
                    .printRoutes(options.has("n"), "  MSS Window  irtt", "    0 0          0");
        }
        String row = "%-5s %6s %6s %-23s %-23s %-11s %s";
        context.stdout()
                .println("Active Internet connections ("
                        + (options.has("a")
                                ? "servers and established"
                                : options.has("l") ? "only servers" : "w/o servers")
                        + ")");
        print(
                row,
                "Proto",
                "Recv-Q",
                "Send-Q",
                "Local Address",
                "Foreign Address",
                "State",
                options.has("p") ? "PID/Program name" : "");
        for (Listener listener : listening(options)) {
            String owner = listener.process()
                    .map(process -> process.pid() + "/" + process.name())
                    .orElse("-");
            print(
                    row,
                    listener.isIpv6() && !context.isApplet() ? "tcp6" : "tcp",
                    0,
                    0,
                    listener.address() + ":" + listener.port(),
                    listener.isIpv6() ? ":::*" : "0.0.0.0:*",
                    "LISTEN",
                    options.has("p") ? owner : "");
        }
        return Step.exit(0);
    }

    Step ss() {
        Options options = Utility.options(context, OPTIONS);
        boolean isMixed = options.has("t") == options.has("u");
        String row = "%s%-6s %-6s %-6s %18s %17s %s";
        print(
                row,
                isMixed ? "Netid " : "",
                "State",
                "Recv-Q",
                "Send-Q",
                "Local Address:Port",
                "Peer Address:Port",
                "Process");
        List<Listener> all = listening(options);
        for (Listener listener : all) {
            boolean isSplit = all.stream().anyMatch(other -> other.port().equals(listener.port()) && !other.isIpv6());
            String anyIpv6 = isSplit ? "[::]" : "*";
            String owner = listener.process()
                    .map(process -> "users:((\"" + process.name() + "\",pid=" + process.pid() + ",fd=3))")
                    .orElse("");
            print(
                    row,
                    isMixed ? "tcp   " : "",
                    "LISTEN",
                    0,
                    0,
                    (listener.isIpv6() ? anyIpv6 : listener.address()) + ":" + listener.port(),
                    listener.isIpv6() ? anyIpv6 + ":*" : "0.0.0.0:*",
                    options.has("p") ? owner : "");
        }
        return Step.exit(0);
    }

    /** A process that it cannot see has no name here. */
    private List<Listener> listening(Options options) {
        options.operands(0, 0);
        if (!options.has("l")) {
            context.notice(context.name() + ": established connections are not listed, since that is not simulated");
        }
        boolean wantsTcp = options.has("t") || !options.has("u");
        Collection<VisibleProcess> visible = context.namespace().all();
        List<Listener> listeners = new ArrayList<>();
        for (Ports.OpenPort open : wantsTcp && (options.has("l") || options.has("a"))
                ? ports.openPorts(sandbox)
                : List.<Ports.OpenPort>of()) {
            String number = open.port() < 0 ? "*" : Integer.toString(open.port());
            boolean lacksNames = context.isApplet() && !context.files().exists("/etc/services");
            String port = options.has("n") || lacksNames
                    ? number
                    : Numbers.serviceAt(open.port()).orElse(number);
            context.charge(20L * visible.size());
            Optional<VisibleProcess> process = visible.stream()
                    .filter(listing -> listing.is(open.process()))
                    .findFirst();
            ports.addressesOf(open).forEach(address -> listeners.add(new Listener(address, port, process)));
        }
        if (wantsTcp && (options.has("l") || options.has("a"))) {
            portsOfNode.forEach(
                    (port, address) -> listeners.add(new Listener(address, port.toString(), Optional.empty())));
        }
        listeners.sort(Comparator.comparing(Listener::isIpv6));
        return listeners;
    }

    private void print(String row, Object... cells) {
        context.stdout().println(String.format(Locale.ROOT, row, cells).stripTrailing());
    }
}
