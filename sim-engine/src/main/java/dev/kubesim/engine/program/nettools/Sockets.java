package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import java.util.List;
import java.util.Locale;

/** netstat and ss. They list only what listens. */
record Sockets(Context context, Sandbox sandbox, Ports ports) {
    private static final String OPTIONS = "a|all l|listening n|numeric p t|tcp u|udp";

    Step netstat() {
        Options options = new Options(OPTIONS, context.arguments());
        String row = "%-5s %6s %6s %-23s %-23s %-11s %s";
        context.stdout().println("Active Internet connections (only servers)");
        print(
                row,
                "Proto",
                "Recv-Q",
                "Send-Q",
                "Local Address",
                "Foreign Address",
                "State",
                options.has("p") ? "Container" : "");
        listening(options)
                .forEach(port -> print(
                        row,
                        "tcp",
                        0,
                        0,
                        addressOf(port),
                        "0.0.0.0:*",
                        "LISTEN",
                        options.has("p") ? port.process().pid() : ""));
        return Step.exit(0);
    }

    Step ss() {
        Options options = new Options(OPTIONS, context.arguments());
        String row = "%-6s %-6s %-6s %18s %17s %s";
        print(
                row,
                "State",
                "Recv-Q",
                "Send-Q",
                "Local Address:Port",
                "Peer Address:Port",
                options.has("p") ? "Container" : "");
        listening(options)
                .forEach(port -> print(
                        row,
                        "LISTEN",
                        0,
                        0,
                        addressOf(port),
                        "0.0.0.0:*",
                        options.has("p") ? port.process().pid() : ""));
        return Step.exit(0);
    }

    private List<Ports.OpenPort> listening(Options options) {
        options.operands(0, 0);
        boolean wantsTcp = options.has("t") || !options.has("u");
        return wantsTcp && (options.has("l") || options.has("a")) ? ports.openPorts(sandbox) : List.of();
    }

    private static String addressOf(Ports.OpenPort port) {
        return (port.loopbackOnly() ? "127.0.0.1:" : "0.0.0.0:")
                + (port.port() < 0 ? "*" : String.valueOf(port.port()));
    }

    private void print(String row, Object... cells) {
        context.stdout().println(String.format(Locale.ROOT, row, cells).stripTrailing());
    }
}
