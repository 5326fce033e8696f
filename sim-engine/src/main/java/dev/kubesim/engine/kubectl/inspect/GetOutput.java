package dev.kubesim.engine.kubectl.inspect;

import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.printers.CustomColumns;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.kubectl.printers.TableLayout;
import dev.kubesim.engine.kubectl.text.Columns;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonPath;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How {@code get} shows what it fetched: as the server's tables, as custom columns, or as objects. */
final class GetOutput {
    static final Flag WATCH_EVENTS =
            Flag.bool("output-watch-events", "With --watch, say whether each object was ADDED, MODIFIED or DELETED.");
    private static final Flag SHOW_LABELS = Flag.bool("show-labels", "Add a column with all labels.");
    private static final Flag SHOW_KIND = Flag.bool("show-kind", "Put the type before each name.");
    private static final Flag LABEL_COLUMNS = Flag.list("label-columns,L", "Add a column for each of these labels.");
    private static final Flag SORT_BY = Flag.text("sort-by", "Sort by this JSONPath, such as .metadata.name.");
    private static final Flag SERVER_PRINT =
            Flag.bool("server-print", "Let the server choose the columns.").byDefault("true");
    static final List<Flag> FLAGS =
            List.of(WATCH_EVENTS, SHOW_LABELS, SHOW_KIND, LABEL_COLUMNS, SORT_BY, SERVER_PRINT, Flags.NO_HEADERS);

    /** What one request gave: a Table, a list or one object. */
    record Answer(Kind<?> kind, JsonObject body) {
        List<JsonObject> objects() {
            return body.has("items") && body.string("kind").endsWith("List")
                    ? Client.itemsOf(kind, body)
                    : List.of(body);
        }
    }

    private final Invocation invocation;
    private final ObjectPrinter printer;
    private final @Nullable CustomColumns customColumns;

    GetOutput(Invocation invocation) {
        this.invocation = invocation;
        this.printer = new ObjectPrinter(
                invocation.context(), invocation.arguments(), List.of("wide", "custom-columns", "custom-columns-file"));
        String output = invocation.text(ObjectPrinter.OUTPUT);
        String argument = output.contains("=") ? Cut.at('=', output).after() : invocation.text(ObjectPrinter.TEMPLATE);
        this.customColumns = switch (printer.format()) {
            case "custom-columns" -> CustomColumns.parse(argument);
            case "custom-columns-file" -> CustomColumns.parseFile(LocalFiles.readText(invocation.context(), argument));
            default -> null;
        };
        if (invocation.isOn(SHOW_LABELS) && !isForPeople()) {
            throw new BadInputException("--show-labels option cannot be used with " + output + " printer");
        } else if (invocation.isOn(WATCH_EVENTS) && !invocation.isOn(Get.WATCH) && !invocation.isOn(Get.WATCH_ONLY)) {
            throw invocation.usageError("--output-watch-events option can only be used with --watch or --watch-only");
        }
    }

    boolean isForPeople() {
        return printer.format().isEmpty() || printer.format().equals("wide");
    }

    boolean sorts() {
        return !invocation.text(SORT_BY).isEmpty();
    }

    ObjectPrinter printer() {
        return printer;
    }

    /** The request, asking for a Table if one is to be shown. */
    ApiRequest asking(ApiRequest request) {
        if (!isForPeople() || !invocation.isOn(SERVER_PRINT)) {
            return request;
        }
        ApiRequest forTable = request.withHeader("accept", Client.ACCEPT_TABLE);
        return sorts() ? forTable.withQuery("includeObject", "Object") : forTable;
    }

    /** Prints one table for each run of answers of one kind, and tells whether there was a row. */
    boolean printTables(List<Answer> answers) {
        boolean mixed = answers.stream().map(Answer::kind).distinct().count() > 1;
        boolean printed = false;
        List<JsonObject> rows = new ArrayList<>();
        for (int index = 0; index < answers.size(); index++) {
            Answer answer = answers.get(index);
            JsonObject table = tableOf(answer);
            rows.addAll(table.objects("rows"));
            if (index + 1 < answers.size() && answers.get(index + 1).kind().equals(answer.kind())) {
                continue;
            }
            List<JsonObject> ordered = sorts()
                    ? Sorting.by(invocation.text(SORT_BY), rows, row -> row.object("object"), invocation.context())
                            .orElse(List.of())
                    : rows;
            if (!ordered.isEmpty()) {
                List<List<String>> lines =
                        lines(answer.kind(), mixed, table.objects("columnDefinitions"), ordered, showsHeaders());
                invocation.context().stdout().print((printed && showsHeaders() ? "\n" : "") + Columns.align(lines));
                printed = true;
            }
            rows.clear();
        }
        return printed;
    }

    JsonObject tableOf(Answer answer) {
        return answer.body().string("kind").equals("Table")
                ? answer.body()
                : TableLayout.plainTable(answer.objects(), invocation.context().now());
    }

    boolean showsHeaders() {
        return !invocation.isOn(Flags.NO_HEADERS);
    }

    List<List<String>> lines(
            Kind<?> kind, boolean mixed, List<JsonObject> columns, List<JsonObject> rows, boolean withHeader) {
        TableLayout layout = new TableLayout(
                printer.format().equals("wide"),
                kind.isNamespaced() && invocation.isOn(Flags.ALL_NAMESPACES),
                mixed || invocation.isOn(SHOW_KIND) ? ObjectPrinter.typeOf(kind.apiVersion(), kind.name()) + "/" : "",
                invocation.list(LABEL_COLUMNS),
                invocation.isOn(SHOW_LABELS));
        List<List<String>> lines = new ArrayList<>(withHeader ? List.of(layout.header(columns)) : List.of());
        for (JsonObject row : rows) {
            List<String> cells = layout.row(columns, row);
            cells.forEach(cell -> invocation.context().charge(200 + 15L * cell.length()));
            lines.add(cells);
        }
        return lines;
    }

    /** The lines of custom columns; empty in any other format. */
    Optional<List<List<String>>> customLines(List<JsonObject> objects, boolean withHeader) {
        return Optional.ofNullable(customColumns)
                .map(columns -> Stream.concat(
                                withHeader ? Stream.of(columns.headers()) : Stream.empty(),
                                objects.stream().map(object -> columns.row(object, invocation.context())))
                        .toList());
    }

    void printObjects(List<JsonObject> objects, boolean single) {
        String sortBy = invocation.text(SORT_BY);
        List<JsonObject> ordered = !sorts() || objects.size() < 2
                ? objects
                : Sorting.by(sortBy, objects, object -> object, invocation.context())
                        .orElseThrow(() -> new BadInputException("couldn't find any field with path "
                                + GoStrings.quote(JsonPath.relax(sortBy)) + " in the list of objects"));
        Optional<List<List<String>>> lines = customLines(ordered, showsHeaders());
        if (lines.isPresent()) {
            invocation.context().stdout().print(Columns.align(lines.get()));
        } else if (single) {
            printer.print(ordered.get(0), "", false);
        } else {
            invocation.printList(printer, ordered, JsonObject.of("resourceVersion", ""));
        }
    }
}
