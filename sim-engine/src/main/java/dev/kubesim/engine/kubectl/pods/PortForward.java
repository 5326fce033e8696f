package dev.kubesim.engine.kubectl.pods;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Service;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** {@code kubectl port-forward}. The ports open in the lab's terminal, never on the host. */
public final class PortForward implements Verb {
    /** The first of Linux's ephemeral ports, for a local port that is left to chance. */
    private static final int FIRST_FREE_PORT = 32_768;

    private static final Flag ADDRESS =
            Flag.list("address", "The addresses to listen on, by default localhost; only this machine can connect.");
    private static final CommandUsage USAGE = CommandUsage.of(
                    "port-forward",
                    "(POD | TYPE/NAME) [LOCAL:]REMOTE...",
                    "Make a Pod's ports reachable on the terminal's localhost")
            .withExamples("web 8080:80 &", "service/web 8080:http &")
            .with(Pods.RUNNING_TIMEOUT, ADDRESS)
            .completing("pods");

    /** Both as they were typed, or as a name has been looked up. */
    private record Pair(String local, String remote) {}

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        List<String> operands = invocation.operands();
        if (operands.size() < 2) {
            throw invocation.usageError("TYPE/NAME and list of ports are required for port-forward");
        }
        Item item = Pods.fetch(invocation, operands.get(0));
        Pod pod = Pods.attachable(invocation, item);
        List<Pair> pairs = new ArrayList<>();
        for (String operand : operands.subList(1, operands.size())) {
            List<String> parts = Splitter.on(':').splitToList(operand);
            Pair typed = new Pair(parts.get(0), parts.get(parts.size() == 2 ? 1 : 0));
            pairs.add(
                    item.type().equals(Kinds.SERVICE) ? behind(new Service(item.json()), pod, typed) : in(pod, typed));
        }
        if (!pod.phase().equals("Running")) {
            throw new BadInputException(
                    "unable to forward port because pod is not running. Current status=" + pod.phase());
        }
        List<String> addresses = invocation.has(ADDRESS) ? invocation.list(ADDRESS) : List.of("localhost");
        for (String address : addresses) {
            if (!address.equals("localhost") && !InetAddresses.isInetAddress(address)) {
                throw new BadInputException(address + " is not a valid IP");
            }
        }
        List<String> ports = new ArrayList<>();
        for (Pair pair : pairs) {
            int local = pair.local().isEmpty() ? 0 : number(pair.local(), "local");
            int remote = number(pair.remote(), "remote");
            if (remote == 0) {
                throw new BadInputException("remote port must be > 0");
            }
            int free = FIRST_FREE_PORT + invocation.context().id().pid() % 1000 * 10 + ports.size();
            ports.add((local == 0 ? free : local) + ":" + remote);
        }
        List<String> command = new ArrayList<>(open(invocation, pod, ports));
        addresses.forEach(address -> command.add("--address=" + address));
        return Step.replaceWith(Streams.launch(command));
    }

    private static List<String> open(Invocation invocation, Pod pod, List<String> ports) {
        ApiRequest request =
                Streams.request(invocation, pod.key(), "portforward", "").withQuery("ports", String.join(",", ports));
        try {
            return Streams.open(invocation, request);
        } catch (ApiException refusal) {
            throw new BadInputException("error upgrading connection: " + refusal.getMessage(), refusal);
        }
    }

    /** A name alone stands for the Service's own port at this end. */
    private static Pair behind(Service service, Pod pod, Pair typed) {
        Integer number = Ints.tryParse(typed.remote());
        List<Service.Port> ports = service.ports().stream()
                .filter(port -> number == null ? port.name().equals(typed.remote()) : port.port() == number)
                .toList();
        if (ports.isEmpty()) {
            throw new BadInputException(
                    number == null
                            ? "Service '" + service.name() + "' does not have a named port '" + typed.remote() + "'"
                            : "Service " + service.name() + " does not have a service port " + number);
        }
        Service.Port port = ports.get(0);
        requireTcp(
                service.ports().stream()
                        .filter(other -> other.port() == port.port())
                        .map(other -> other.json().string("protocol"))
                        .toList(),
                typed);
        // A headless Service has no proxy, and so no target port.
        int target = service.spec().string("clusterIP").equals("None")
                ? port.port()
                : port.targetOn(pod)
                        .orElseThrow(() -> noSuchName(pod, port.json().string("targetPort")));
        return new Pair(
                typed.local().equals(typed.remote()) ? Integer.toString(port.port()) : typed.local(),
                Integer.toString(target));
    }

    private static Pair in(Pod pod, Pair typed) {
        if (typed.remote().isEmpty()) {
            throw new BadInputException("remote port cannot be empty");
        }
        List<JsonObject> declared = pod.allContainers().stream()
                .flatMap(container -> container.ports().stream())
                .toList();
        Integer given = Ints.tryParse(typed.remote());
        int number = given != null
                ? given
                : declared.stream()
                        .filter(port -> port.string("name").equals(typed.remote()))
                        .findFirst()
                        .orElseThrow(() -> noSuchName(pod, typed.remote()))
                        .integer("containerPort");
        requireTcp(
                declared.stream()
                        .filter(port -> port.integer("containerPort") == number)
                        .map(port -> port.string("protocol"))
                        .toList(),
                typed);
        String remote = Integer.toString(number);
        return new Pair(typed.local().equals(typed.remote()) ? remote : typed.local(), remote);
    }

    private static void requireTcp(List<String> protocols, Pair typed) {
        if (protocols.contains("UDP") && !protocols.contains("TCP")) {
            throw new BadInputException("UDP protocol is not supported for " + typed.remote());
        }
    }

    private static BadInputException noSuchName(Pod pod, String name) {
        return new BadInputException("Pod '" + pod.name() + "' does not have a named port '" + name + "'");
    }

    private static int number(String text, String end) {
        boolean isNumber = CharMatcher.inRange('0', '9').matchesAllOf(text);
        Integer port = isNumber ? Ints.tryParse(text) : null;
        if (port == null || port > 65_535) {
            throw new BadInputException("error parsing " + end + " port '" + text + "': strconv.ParseUint: parsing \""
                    + text + "\": " + (isNumber ? "value out of range" : "invalid syntax"));
        }
        return port;
    }
}
