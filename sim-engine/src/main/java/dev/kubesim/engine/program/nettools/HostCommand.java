package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import java.util.List;

/** BIND's host, which follows the search path. */
record HostCommand(Station station) {
    Step run() {
        Options options = new Options("t=", station.context().arguments());
        List<String> operands = options.operands(1, 2);
        String server = operands.size() == 2 ? operands.get(1) : "";
        return Query.run(
                station.context(),
                () -> station.query(server, operands.get(0), options.value("t").orElse("A"), true),
                this::show,
                1);
    }

    private int show(DnsAnswer answer) {
        Output out = station.context().stdout();
        if (answer.entries().isEmpty()) {
            out.println("Host " + answer.name() + " not found: 3(NXDOMAIN)");
            return 1;
        }
        for (DnsAnswer.Entry entry : answer.entries()) {
            String relation = switch (entry.type()) {
                case "A" -> " has address ";
                case "CNAME" -> " is an alias for ";
                case "SRV" -> " has SRV record ";
                default -> " domain name pointer ";
            };
            out.println(entry.name() + relation + entry.value());
        }
        return 0;
    }
}
