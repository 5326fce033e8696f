package dev.kubesim.engine.kubectl.inspect;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.command.Feed;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.kubectl.text.Columns;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.Event;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** {@code kubectl events}. */
public final class Events implements Verb {
    private static final Flag FOR = Flag.text("for", "Only the Events of this TYPE/NAME.");
    private static final Flag TYPES = Flag.list("types", "Only Normal, or only Warning.");

    private static final CommandUsage USAGE = CommandUsage.of("events", "", "List Events, the oldest first")
            .withExamples("--for pod/web --watch", "--types=Warning -A")
            .with(ObjectPrinter.FLAGS)
            .with(FOR, TYPES, Get.WATCH, Flags.ALL_NAMESPACES, Flags.NO_HEADERS, Flags.CHUNK_SIZE);

    /** @param widths of the columns so far; empty until a row has been printed */
    @Stored("kubectl-events")
    record Watching(Feed feed, List<Integer> widths) {}

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        if (!invocation.list(TYPES).stream()
                .allMatch(type -> type.equalsIgnoreCase("Normal") || type.equalsIgnoreCase("Warning"))) {
            throw new BadInputException("valid --types are Normal or Warning");
        } else if (invocation.isOn(Get.WATCH)) {
            return watch(
                    invocation,
                    invocation
                            .state(Watching.class)
                            .orElseGet(() ->
                                    new Watching(Feed.of(request(invocation), Kinds.EVENT.resource()), List.of())));
        }
        List<JsonObject> events = Client.itemsOf(
                        Kinds.EVENT, invocation.client().send(request(invocation)))
                .stream()
                .filter(event -> isWanted(invocation, event))
                .sorted(Comparator.comparingLong(
                        event -> new Event(event).lastSeenMillis().orElse(0)))
                .toList();
        if (events.isEmpty()) {
            invocation.remark("No events found"
                    + (invocation.scope().isEmpty() ? "." : " in " + invocation.scope() + " namespace."));
        } else if (invocation.printer().showsObjects()) {
            invocation.reportTyped(
                    JsonObject.of(
                            "apiVersion", "v1", "kind", "EventList", "metadata", JsonObject.EMPTY, "items", events),
                    "");
        } else {
            print(invocation, events, List.of());
        }
        return invocation.done();
    }

    private static ApiRequest request(Invocation invocation) {
        String fields = "";
        if (invocation.has(FOR)) {
            Cut subject = Cut.at('/', invocation.text(FOR));
            if (subject.after().isEmpty()) {
                throw new BadInputException("--for must be in resource/name form");
            }
            Kind<?> kind = invocation.discovery().resource(subject.before()).kind();
            fields = "involvedObject.kind=" + kind.name() + ",involvedObject.name=" + subject.after();
        }
        return invocation.client().listing(Kinds.EVENT, invocation.scope(), "", fields);
    }

    private static Step watch(Invocation invocation, Watching phase) {
        Feed.Batch batch = phase.feed().read(invocation);
        List<JsonObject> events = batch.events().stream()
                .filter(change -> !change.string("type").equals("DELETED"))
                .map(change -> change.object("object"))
                .filter(event -> isWanted(invocation, event))
                .toList();
        List<Integer> widths = events.isEmpty() ? phase.widths() : print(invocation, events, phase.widths());
        return batch.await(
                        invocation,
                        invocation.deadline(GlobalFlags.REQUEST_TIMEOUT),
                        new Watching(batch.next(), widths))
                .orElseGet(invocation::done);
    }

    private static boolean isWanted(Invocation invocation, JsonObject event) {
        return !invocation.has(TYPES)
                || invocation.list(TYPES).stream().anyMatch(event.string("type")::equalsIgnoreCase);
    }

    private static List<Integer> print(Invocation invocation, List<JsonObject> events, List<Integer> widths) {
        if (invocation.has(ObjectPrinter.OUTPUT)) {
            events.forEach(event -> invocation.reportTyped(event, ""));
            return widths;
        }
        List<List<String>> rows = new ArrayList<>();
        if (widths.isEmpty() && !invocation.isOn(Flags.NO_HEADERS)) {
            rows.add(List.of("NAMESPACE", "LAST SEEN", "TYPE", "REASON", "OBJECT", "MESSAGE"));
        }
        for (Event event : Lists.transform(events, Event::new)) {
            JsonObject subject = event.involvedObject();
            rows.add(List.of(
                    event.namespace(),
                    Cells.eventAge(event, invocation.context().now()),
                    event.type(),
                    event.reason(),
                    subject.string("kind") + "/" + subject.string("name"),
                    event.message().strip()));
        }
        rows.replaceAll(row -> row.subList(invocation.scope().isEmpty() ? 0 : 1, row.size()));
        Columns columns = new Columns(widths);
        invocation.context().stdout().print(columns.format(rows));
        return columns.widths();
    }
}
