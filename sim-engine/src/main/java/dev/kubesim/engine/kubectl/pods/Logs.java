package dev.kubesim.engine.kubectl.pods;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.LogPage;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** {@code kubectl logs}. */
public final class Logs implements Verb {
    private static final Flag FOLLOW = Flag.bool("follow,f", "Go on printing until the container ends.");
    private static final Flag PREVIOUS = Flag.bool("previous,p", "The log of the run before the last restart.");
    private static final Flag TAIL =
            Flag.number("tail", -1, "Only this many of the last lines; with a selector, 10 by default.");
    private static final Flag SINCE = Flag.duration("since", "0s", "Only what is newer than this, such as 5m.");
    private static final Flag SINCE_TIME = Flag.text("since-time", "Only what is after this time, in RFC 3339.");
    private static final Flag TIMESTAMPS = Flag.bool("timestamps", "Put the time before each line.");
    private static final Flag LIMIT_BYTES = Flag.number("limit-bytes", 0, "At most this many bytes.");
    private static final Flag PREFIX = Flag.bool("prefix", "Put the Pod and the container before each line.");
    private static final Flag ALL_CONTAINERS = Flag.bool("all-containers", "Every container of each Pod.");
    private static final Flag ALL_PODS = Flag.bool("all-pods", "Every Pod of the workload, with --prefix.");
    private static final Flag IGNORE_ERRORS = Flag.bool("ignore-errors", "Go on past a log that cannot be read.");
    private static final Flag MAX_REQUESTS =
            Flag.number("max-log-requests", 5, "How many logs may be followed at once.");
    private static final int SELECTOR_TAIL = 10;

    private static final CommandUsage USAGE = CommandUsage.of(
                    "logs", "[-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]", "Print a container's log")
            .withExamples("web", "web --previous", "-l app=web --prefix --tail=3", "-f job/pi")
            .with(
                    Pods.CONTAINER,
                    Flags.SELECTOR,
                    FOLLOW,
                    PREVIOUS,
                    TAIL,
                    SINCE,
                    SINCE_TIME,
                    TIMESTAMPS,
                    LIMIT_BYTES,
                    PREFIX,
                    ALL_CONTAINERS,
                    ALL_PODS,
                    IGNORE_ERRORS,
                    MAX_REQUESTS,
                    Pods.RUNNING_TIMEOUT)
            .completing("pods");

    /** @param inLine whether what has been printed of it ends in the middle of a line */
    private record Source(ObjectKey pod, String container, String cursor, boolean inLine) {}

    @Stored("kubectl-logs")
    private record Following(List<Source> sources) {}

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        List<Source> open = new ArrayList<>();
        Wait wait = Wait.FOREVER;
        for (Source source :
                invocation.state(Following.class).map(Following::sources).orElseGet(() -> sources(invocation))) {
            LogPage page = read(invocation, source);
            boolean inLine = print(invocation, source, page.text());
            if (invocation.isOn(FOLLOW) && page.goesOn()) {
                open.add(new Source(source.pod(), source.container(), page.cursor(), inLine));
                wait = wait.or(page.more());
            }
        }
        return open.isEmpty() ? invocation.done() : Step.await(wait, new Following(open));
    }

    private static List<Source> sources(Invocation invocation) {
        checkFlags(invocation);
        List<String> operands = invocation.operands();
        String named = operands.size() == 2 ? operands.get(1) : invocation.text(Pods.CONTAINER);
        List<Source> sources = new ArrayList<>();
        for (Pod pod : pods(invocation)) {
            List<String> containers = invocation.isOn(ALL_CONTAINERS)
                    ? Lists.transform(pod.allContainers(), Container::name)
                    : List.of(Pods.container(invocation, pod, named, false));
            if (!named.isEmpty()
                    && pod.allContainers().stream()
                            .noneMatch(container -> container.name().equals(named))) {
                throw new BadInputException("container " + named + " is not valid for pod " + pod.name());
            }
            containers.forEach(container -> sources.add(new Source(pod.key(), container, LogPage.START, false)));
        }
        if (invocation.isOn(FOLLOW) && sources.size() > Math.max(1, invocation.number(MAX_REQUESTS))) {
            throw new BadInputException("you are attempting to follow " + sources.size()
                    + " log streams, but maximum allowed concurrency is " + invocation.number(MAX_REQUESTS)
                    + ", use --max-log-requests to increase the limit");
        }
        return sources;
    }

    private static void checkFlags(Invocation invocation) {
        int operands = invocation.operands().size();
        if (operands > 2 || (operands == 0 && !invocation.has(Flags.SELECTOR))) {
            throw invocation.usageError(
                    "expected 'logs [-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]'.\nPOD or TYPE/NAME is a required argument for the logs command");
        } else if (operands > 0 && invocation.has(Flags.SELECTOR)) {
            throw invocation.usageError("only a selector (-l) or a POD name is allowed");
        } else if (operands == 2 && invocation.has(Pods.CONTAINER)) {
            throw new BadInputException("only one of -c or an inline [CONTAINER] arg is allowed");
        } else if (invocation.has(SINCE) && invocation.has(SINCE_TIME)) {
            throw new BadInputException("at most one of `sinceTime` or `sinceSeconds` may be specified");
        } else if (invocation.isOn(ALL_CONTAINERS) && (operands == 2 || invocation.has(Pods.CONTAINER))) {
            throw new BadInputException("--all-containers=true should not be specified with a container name");
        } else if (invocation.number(TAIL) < -1) {
            throw new BadInputException("--tail must be greater than or equal to -1");
        }
    }

    private static List<Pod> pods(Invocation invocation) {
        if (invocation.operands().isEmpty()) {
            List<JsonObject> selected =
                    invocation.client().list(Kinds.POD, invocation.namespace(), invocation.text(Flags.SELECTOR), "");
            if (selected.isEmpty()) {
                invocation.remark("No resources found in " + invocation.namespace() + " namespace.");
            }
            return Lists.transform(selected, Pod::new);
        }
        List<Pod> pods = Pods.behind(invocation, fetch(invocation));
        if (pods.size() > 1 && !invocation.isOn(ALL_PODS)) {
            invocation.remark(
                    "Found " + pods.size() + " pods, using pod/" + pods.get(0).name());
            return pods.subList(0, 1);
        }
        return pods;
    }

    private static Item fetch(Invocation invocation) {
        try {
            return Pods.fetch(invocation, invocation.operands().get(0));
        } catch (ApiException refusal) {
            throw refusal.isNotFound()
                    ? new BadInputException(
                            "error from server (NotFound): " + refusal.getMessage() + " in namespace "
                                    + GoStrings.quote(invocation.namespace()),
                            refusal)
                    : refusal;
        }
    }

    private static LogPage read(Invocation invocation, Source source) {
        try {
            return LogPage.read(invocation, request(invocation, source), source.cursor());
        } catch (ApiException refusal) {
            if (!invocation.isOn(IGNORE_ERRORS)) {
                throw refusal;
            }
            invocation.println("error: " + refusal.getMessage());
            return LogPage.END;
        }
    }

    private static ApiRequest request(Invocation invocation, Source source) {
        long tail = invocation.has(Flags.SELECTOR) && !invocation.has(TAIL) ? SELECTOR_TAIL : invocation.number(TAIL);
        long sinceSeconds = LongMath.divide(invocation.arguments().millis(SINCE), 1000, RoundingMode.UP);
        ApiRequest request = invocation
                .client()
                .request("GET", Client.path(Kinds.POD, source.pod(), "log"))
                .withQuery("container", source.container())
                .withQuery("previous", String.valueOf(invocation.isOn(PREVIOUS)))
                .withQuery("timestamps", String.valueOf(invocation.isOn(TIMESTAMPS)))
                .withQuery("tailLines", tail < 0 ? "" : String.valueOf(tail))
                .withQuery("sinceSeconds", sinceSeconds == 0 ? "" : String.valueOf(sinceSeconds))
                .withQuery("sinceTime", invocation.text(SINCE_TIME))
                .withQuery("limitBytes", invocation.number(LIMIT_BYTES) == 0 ? "" : invocation.text(LIMIT_BYTES));
        return request.withQuery(Maps.filterValues(request.query(), value -> !value.isEmpty()));
    }

    /** Says whether the output now ends in the middle of a line. */
    private static boolean print(Invocation invocation, Source source, String text) {
        if (text.isEmpty()) {
            return source.inLine();
        }
        String prefix = invocation.isOn(PREFIX) || invocation.isOn(ALL_PODS)
                ? "[pod/" + source.pod().name() + "/" + source.container() + "] "
                : "";
        int last = text.length() - 1;
        invocation
                .context()
                .stdout()
                .print((source.inLine() ? "" : prefix)
                        + text.substring(0, last).replace("\n", "\n" + prefix)
                        + text.charAt(last));
        return !text.endsWith("\n");
    }
}
