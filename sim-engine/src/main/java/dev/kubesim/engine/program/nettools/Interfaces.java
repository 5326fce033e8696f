package dev.kubesim.engine.program.nettools;

import com.google.common.base.Strings;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** {@code ip address} and ifconfig, which show a Pod's addresses and change nothing. */
record Interfaces(Context context, Sandbox sandbox) {
    private record Interface(int index, String name, String flags, int mtu, String address, int prefix, String mask) {}

    Step ip() {
        List<String> words = new Options("4", context.arguments()).operands(1);
        if (!"address".startsWith(words.get(0)) || (words.size() > 1 && !"show".startsWith(words.get(1)))) {
            throw new BadInputException("only \"ip address show [DEVICE]\" is simulated");
        }
        for (Interface device : named(words.size() > 2 ? words.get(words.size() - 1) : "")) {
            context.stdout()
                    .println(device.index() + ": " + device.name() + ": <" + device.flags() + ",UP,LOWER_UP> mtu "
                            + device.mtu() + "\n    inet " + device.address() + "/" + device.prefix() + " scope "
                            + (device.index() == 1 ? "host " : "global ") + device.name());
        }
        return Step.exit(0);
    }

    Step ifconfig() {
        List<String> names = new Options("a", context.arguments()).operands(0, 1);
        for (Interface device : named(names.isEmpty() ? "" : names.get(0))) {
            context.stdout()
                    .println(Strings.padEnd(device.name(), 10, ' ') + "Link encap:"
                            + (device.index() == 1 ? "Local Loopback" : "Ethernet")
                            + "\n          inet addr:" + device.address() + "  Mask:" + device.mask()
                            + "\n          UP " + device.flags().replace(',', ' ') + " RUNNING  MTU:" + device.mtu()
                            + "\n");
        }
        return Step.exit(0);
    }

    /** All of them for "". */
    private List<Interface> named(String name) {
        List<Interface> found = Stream.of(
                        new Interface(1, "lo", "LOOPBACK", 65536, "127.0.0.1", 8, "255.0.0.0"),
                        new Interface(2, "eth0", "BROADCAST,MULTICAST", 1500, sandbox.ip(), 32, "255.255.255.255"))
                .filter(device -> name.isEmpty() || device.name().equals(name))
                .toList();
        if (found.isEmpty()) {
            throw new BadInputException("can't find device '" + name + "'");
        }
        return found;
    }
}
