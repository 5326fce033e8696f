package dev.kubesim.engine.kubectl.inspect;

import com.google.common.base.Strings;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Feed;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.text.Columns;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code get --watch} between two changes.
 *
 * @param columns the table's, which the server sends only once
 * @param widths of the columns so far, so that later rows line up
 */
@Stored("kubectl-get")
record GetWatch(
        String apiVersion, String kind, Feed feed, List<JsonObject> columns, List<Integer> widths, boolean printed) {
    static Step start(Invocation invocation, Selection selection, GetOutput output) {
        if (selection.listed().size() + selection.named().size() != 1) {
            throw new BadInputException("you may only specify a single resource type");
        } else if (output.sorts()) {
            invocation.remark(
                    "Warning: --watch requested, --sort-by will be ignored for watch events received from the server");
        }
        ApiResource type = selection.isSingle()
                ? selection.named().get(0).resource()
                : selection.listed().get(0);
        ApiRequest request = selection.request(type);
        if (selection.isSingle()) {
            Item item = selection.named().get(0);
            invocation.client().get(item.type(), item.key());
            request = invocation.client().listing(item.type(), item.namespace(), "", "metadata.name=" + item.name());
        }
        request = output.asking(request);
        JsonObject present = selection.list(type, request);
        Feed feed = Feed.after(present, request, type.kind());
        GetWatch watch = new GetWatch(
                type.kind().apiVersion(),
                type.kind().name(),
                feed,
                present.objects("columnDefinitions"),
                List.of(),
                false);
        return (invocation.isOn(Get.WATCH_ONLY) ? watch : watch.print(invocation, output, "ADDED", present))
                .follow(invocation, output);
    }

    Step follow(Invocation invocation, GetOutput output) {
        Feed.Batch batch = feed.read(invocation);
        GetWatch watch = new GetWatch(apiVersion, kind, batch.next(), columns, widths, printed);
        if (printed) {
            output.printer().continueStream();
        }
        for (JsonObject event : batch.events()) {
            watch = watch.print(invocation, output, event.string("type"), event.object("object"));
        }
        return batch.await(invocation, invocation.deadline(GlobalFlags.REQUEST_TIMEOUT), watch)
                .orElseGet(invocation::done);
    }

    private GetWatch print(Invocation invocation, GetOutput output, String eventType, JsonObject body) {
        Kind<?> type = invocation
                .discovery()
                .find(apiVersion, kind)
                .map(ApiResource::kind)
                .orElse(Kind.of(apiVersion, kind, kind, true));
        GetOutput.Answer answer = new GetOutput.Answer(type, body);
        boolean withHeader = !printed && output.showsHeaders();
        boolean withEvent = invocation.isOn(GetOutput.WATCH_EVENTS);
        List<List<String>> lines;
        if (output.isForPeople()) {
            JsonObject table = output.tableOf(answer);
            List<JsonObject> definitions = columns.isEmpty() ? table.objects("columnDefinitions") : columns;
            lines = table.array("rows").isEmpty()
                    ? List.of()
                    : output.lines(type, false, definitions, table.objects("rows"), withHeader);
            for (int index = 0; withEvent && index < lines.size(); index++) {
                // Padded to the longest type, so that the first MODIFIED does not shift the columns.
                String label = index == 0 && withHeader ? "EVENT" : Strings.padEnd(eventType, "MODIFIED".length(), ' ');
                lines.set(
                        index,
                        Stream.concat(Stream.of(label), lines.get(index).stream())
                                .toList());
            }
        } else {
            List<JsonObject> shown = answer.objects().stream()
                    .map(object -> withEvent ? JsonObject.of("type", eventType, "object", object) : object)
                    .toList();
            lines = shown.isEmpty()
                    ? List.of()
                    : output.customLines(shown, withHeader).orElse(List.of());
            if (lines.isEmpty()) {
                shown.forEach(object -> output.printer()
                        .print(
                                output.printer().showsObjects() ? object : object.withAll(object.object("object")),
                                "",
                                false));
                return new GetWatch(apiVersion, kind, feed, columns, widths, printed || !shown.isEmpty());
            }
        }
        Columns aligned = new Columns(widths);
        invocation.context().stdout().print(aligned.format(lines));
        return new GetWatch(apiVersion, kind, feed, columns, aligned.widths(), printed || !lines.isEmpty());
    }
}
