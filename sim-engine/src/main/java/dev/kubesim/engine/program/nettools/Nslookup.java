package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.program.client.Station;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** nslookup, which follows the search path. */
record Nslookup(Station station) {
    Step run() {
        String type = "A";
        List<String> operands = new ArrayList<>();
        for (String argument : station.context().arguments()) {
            if (argument.startsWith("-type=") || argument.startsWith("-q=") || argument.startsWith("-query=")) {
                type = argument.substring(argument.indexOf('=') + 1);
            } else if (argument.startsWith("-")) {
                throw new BadInputException("unsupported option '" + argument + "'; the one supported is -type=TYPE");
            } else {
                operands.add(argument);
            }
        }
        if (operands.isEmpty() || operands.size() > 2) {
            throw new BadInputException("usage: nslookup [-type=TYPE] HOST [SERVER]");
        }
        String server = operands.size() == 2 ? operands.get(1) : "";
        String wanted = type;
        return Query.run(
                station.context(),
                () -> station.query(server, operands.get(0), wanted, true),
                answer -> show(server.isEmpty() ? station.resolver().server() : server, answer),
                1);
    }

    private int show(String server, DnsAnswer answer) {
        Output out = station.context().stdout();
        out.println("Server:\t\t" + server + "\nAddress:\t" + server + "#53\n");
        for (DnsAnswer.Entry entry : answer.entries()) {
            out.println(
                    switch (entry.type()) {
                        case "A" -> "Name:\t" + entry.name() + "\nAddress: " + entry.value();
                        case "CNAME" -> entry.name() + "\tcanonical name = " + entry.value();
                        case "SRV" -> entry.name() + "\tservice = " + entry.value();
                        default -> entry.name() + "\tname = " + entry.value();
                    });
        }
        out.println(answer.entries().isEmpty() ? "** server can't find " + answer.name() + ": NXDOMAIN\n" : "");
        return answer.entries().isEmpty() ? 1 : 0;
    }
}
