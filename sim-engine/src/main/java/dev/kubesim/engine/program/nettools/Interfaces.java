package dev.kubesim.engine.program.nettools;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** {@code ip} and ifconfig. They show a Pod's addresses and routes, and refuse a change without NET_ADMIN. */
record Interfaces(Context context, Sandbox sandbox) {
    private static final int IP_FAILURE = 2;
    private static final ImmutableList<String> CHANGES =
            ImmutableList.of("add", "delete", "set", "flush", "change", "replace");

    private record Interface(int index, String name, String flags, int mtu, String address, int prefix, String mask) {
        boolean isLoopback() {
            return index == 1;
        }

        String hardwareAddress(Context context) {
            return isLoopback() ? "00:00:00:00:00:00" : context.place().hardwareAddress();
        }

        String inSubnet(int host) {
            return address.substring(0, address.lastIndexOf('.') + 1) + host;
        }
    }

    Step ip() {
        List<String> words = Utility.options(context, "4").operands(1);
        String object = Stream.of("address", "link", "route")
                .filter(name -> name.startsWith(words.get(0)))
                .findFirst()
                .orElseThrow(() -> new NotSimulatedException(
                        "\"" + words.get(0) + "\" is not simulated; use address, link or route"));
        String verb = words.size() > 1 ? words.get(1) : "show";
        boolean shows = "show".startsWith(verb) || "list".startsWith(verb);
        if (!shows && CHANGES.stream().anyMatch(change -> change.startsWith(verb))) {
            requireNoAdministrator();
            String call = context.isApplet() && "set".startsWith(verb)
                    ? (words.contains("mtu") ? "SIOCSIFMTU" : "SIOCSIFFLAGS")
                    : "RTNETLINK answers";
            context.stderr().println((context.isApplet() ? "ip: " : "") + call + ": Operation not permitted");
            return Step.exit(IP_FAILURE);
        } else if (!shows || (object.equals("route") && words.size() > 2)) {
            throw new NotSimulatedException(
                    "only showing all routes, and the addresses or link of a device, is simulated");
        }
        String name = words.size() > 2 ? words.get(words.size() - 1) : "";
        if (named(name).isEmpty()) {
            context.stderr()
                    .println(
                            context.isApplet()
                                    ? "ip: can't find device '" + name + "'"
                                    : "Device \"" + name + "\" does not exist.");
            return Step.exit(context.isApplet() ? IP_FAILURE : 1);
        }
        named(name)
                .forEach(device -> context.stdout()
                        .print(
                                object.equals("route")
                                        ? routes(device)
                                        : link(device) + (object.equals("link") ? "" : address(device))));
        return Step.exit(0);
    }

    Step ifconfig() {
        List<String> words = Utility.options(context, "a").operands();
        String name = words.isEmpty() ? "" : words.get(0);
        if (named(name).isEmpty()) {
            throw new BadInputException(name + ": error fetching interface information: Device not found");
        } else if (words.size() > 1) {
            requireNoAdministrator();
            throw new BadInputException((List.of("up", "down").contains(words.get(1))
                            ? "SIOCSIFFLAGS"
                            : words.get(1).equals("mtu") ? "SIOCSIFMTU" : "SIOCSIFADDR")
                    + ": Operation not permitted");
        }
        for (Interface device : Lists.reverse(named(name))) {
            context.stdout()
                    .println(Strings.padEnd(device.name(), 10, ' ') + "Link encap:"
                            + (device.isLoopback()
                                    ? "Local Loopback"
                                    : "Ethernet  HWaddr " + Ascii.toUpperCase(device.hardwareAddress(context)))
                            + "\n          inet addr:" + device.address()
                            + (device.isLoopback() ? "" : "  Bcast:" + device.inSubnet(255)) + "  Mask:" + device.mask()
                            + "\n          UP "
                            + (device.isLoopback() ? "LOOPBACK RUNNING" : "BROADCAST RUNNING MULTICAST") + "  MTU:"
                            + device.mtu() + "  Metric:1\n");
        }
        return Step.exit(0);
    }

    Step route() {
        Options options = Utility.options(context, "n|numeric");
        if (!options.operands().isEmpty()) {
            requireNoAdministrator();
            throw new BadInputException((options.operands().get(0).equals("add") ? "SIOCADDRT" : "SIOCDELRT")
                    + ": Operation not permitted");
        }
        return printRoutes(options.has("n"), "Metric Ref    Use", "0      0        0");
    }

    /** route and netstat differ in three columns that are always zero. */
    Step printRoutes(boolean isNumeric, String headers, String zeros) {
        Interface device = named("eth0").get(0);
        String row = "%-15s %-15s %-15s %-5s %s %s\n";
        context.stdout()
                .print("Kernel IP routing table\n"
                        + String.format(
                                Locale.ROOT, row, "Destination", "Gateway", "Genmask", "Flags", headers, "Iface")
                        + String.format(
                                Locale.ROOT,
                                row,
                                isNumeric ? "0.0.0.0" : "default",
                                device.inSubnet(1),
                                "0.0.0.0",
                                "UG",
                                zeros,
                                device.name())
                        + String.format(
                                Locale.ROOT,
                                row,
                                device.inSubnet(0),
                                isNumeric || !context.isApplet() ? "0.0.0.0" : "*",
                                device.mask(),
                                "U",
                                zeros,
                                device.name()));
        return Step.exit(0);
    }

    private void requireNoAdministrator() {
        if (context.privileges().has(Capability.NET_ADMIN)) {
            throw new NotSimulatedException(
                    "this process may do it, but changing interfaces and routes is not simulated");
        }
    }

    private String link(Interface device) {
        return device.index() + ": " + device.name() + ": <" + device.flags() + ",UP,LOWER_UP> mtu " + device.mtu()
                + " qdisc noqueue" + (device.isLoopback() ? " qlen 1000" : "")
                + "\n    link/" + (device.isLoopback() ? "loopback " : "ether ") + device.hardwareAddress(context)
                + " brd " + (device.isLoopback() ? device.hardwareAddress(context) : "ff:ff:ff:ff:ff:ff") + "\n";
    }

    private static String address(Interface device) {
        return "    inet " + device.address() + "/" + device.prefix()
                + (device.isLoopback() ? " scope host " : " brd " + device.inSubnet(255) + " scope global ")
                + device.name() + "\n       valid_lft forever preferred_lft forever\n";
    }

    private static String routes(Interface device) {
        return device.isLoopback()
                ? ""
                : "default via " + device.inSubnet(1) + " dev " + device.name() + "\n" + device.inSubnet(0) + "/"
                        + device.prefix() + " dev " + device.name() + " scope link  src " + device.address() + "\n";
    }

    /** All of them for "". */
    private List<Interface> named(String name) {
        return Stream.of(
                        new Interface(1, "lo", "LOOPBACK", 65536, "127.0.0.1", 8, "255.0.0.0"),
                        new Interface(2, "eth0", "BROADCAST,MULTICAST", 1500, sandbox.ip(), 24, "255.255.255.0"))
                .filter(device -> name.isEmpty() || device.name().equals(name))
                .toList();
    }
}
