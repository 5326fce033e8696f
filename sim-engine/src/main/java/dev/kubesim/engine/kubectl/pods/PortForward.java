package dev.kubesim.engine.kubectl.pods;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.text.Cut;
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

    private static final CommandUsage USAGE = CommandUsage.of(
                    "port-forward",
                    "(POD | TYPE/NAME) [LOCAL:]REMOTE...",
                    "Make a Pod's ports reachable on the terminal's localhost")
            .withExamples("web 8080:80 &", "service/web 8080:http &")
            .with(
                    Pods.RUNNING_TIMEOUT,
                    Flag.list("address", "The addresses to listen on; only the terminal itself can connect."))
            .completing("pods");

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
        Pod pod = Pods.behind(invocation, item).get(0);
        if (!pod.phase().equals("Running")) {
            throw new BadInputException(
                    "unable to forward port because pod is not running. Current status=" + pod.phase());
        }
        List<String> pairs = new ArrayList<>();
        for (String operand : operands.subList(1, operands.size())) {
            String remote = operand.substring(operand.indexOf(':') + 1);
            int target = item.type().equals(Kinds.SERVICE)
                    ? behindService(new Service(item.json()), pod, remote)
                    : containerPort(pod, remote);
            String local = operand.contains(":")
                    ? Cut.at(':', operand).before()
                    : Ints.tryParse(remote) == null ? String.valueOf(target) : remote;
            int free = FIRST_FREE_PORT + invocation.context().id().pid() % 1000 * 10 + pairs.size();
            pairs.add((local.isEmpty() || local.equals("0") ? free : number(local)) + ":" + target);
        }
        ApiRequest request =
                Streams.request(invocation, pod.key(), "portforward", "").withQuery("ports", String.join(",", pairs));
        return Step.replaceWith(Streams.launch(Streams.open(invocation, request)));
    }

    private static int behindService(Service service, Pod pod, String remote) {
        Service.Port port = service.ports().stream()
                .filter(candidate -> candidate.name().equals(remote)
                        || String.valueOf(candidate.port()).equals(remote))
                .findFirst()
                .orElseThrow(() ->
                        new BadInputException("Service " + service.name() + " does not have a service port " + remote));
        return port.targetOn(pod).orElseThrow(() -> noSuchName(pod, port.json().string("targetPort")));
    }

    private static int containerPort(Pod pod, String remote) {
        return Ints.tryParse(remote) != null
                ? number(remote)
                : pod.allContainers().stream()
                        .flatMap(container -> container.ports().stream())
                        .filter(port -> port.string("name").equals(remote))
                        .findFirst()
                        .orElseThrow(() -> noSuchName(pod, remote))
                        .integer("containerPort");
    }

    private static BadInputException noSuchName(Pod pod, String name) {
        return new BadInputException("Pod '" + pod.name() + "' does not have a named port '" + name + "'");
    }

    private static int number(String text) {
        Integer port = Ints.tryParse(text);
        if (port == null || port < 1 || port > 65_535) {
            throw new BadInputException("error parsing port '" + text + "': it must be from 1 to 65535");
        }
        return port;
    }
}
