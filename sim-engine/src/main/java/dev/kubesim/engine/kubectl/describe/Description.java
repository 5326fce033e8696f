package dev.kubesim.engine.kubectl.describe;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.kubectl.text.TabWriter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lines of a description. Tabs separate the cells that {@link #aligned} lines up. */
final class Description {
    private static final int MAX_ANNOTATION_WIDTH = 140;
    private static final DateTimeFormatter RFC_1123 = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss '+0000'", Locale.US)
            .withZone(ZoneOffset.UTC);

    private final StringBuilder text;
    private final String indent;
    private final Work work;

    Description(Work work) {
        this(new StringBuilder(), "", work);
    }

    private Description(StringBuilder text, String indent, Work work) {
        this.work = work;
        this.text = text;
        this.indent = indent;
    }

    Work work() {
        return work;
    }

    /** Writes to the same text, one level further in. */
    Description nested() {
        return indentedBy("  ");
    }

    Description indentedBy(String more) {
        return new Description(text, indent + more, work);
    }

    /** Writes a heading and returns the level beneath it. */
    Description section(String title) {
        return line(title + ":").nested();
    }

    Description line(String line) {
        work.charge(500 + 30L * (indent.length() + line.length()));
        text.append(indent).append(line).append('\n');
        return this;
    }

    Description row(Object... cells) {
        return line(Stream.of(cells).map(Description::cell).collect(Collectors.joining("\t")));
    }

    /** A row of titles and a row of dashes beneath them. */
    Description header(String... titles) {
        return row((Object[]) titles)
                .row(Stream.of(titles).map(title -> "-".repeat(title.length())).toArray());
    }

    Description field(String name, Object value) {
        return row(name + ":", value);
    }

    /** Writes nothing for a value that is absent or empty. */
    Description optional(String name, Object value) {
        return cell(value).isEmpty() ? this : field(name, value);
    }

    Description time(String name, OptionalLong time) {
        return time.isPresent() ? field(name, timeText(time)) : this;
    }

    /** The first value beside the name and the others beneath it. */
    Description list(String name, List<String> values) {
        field(name, values.isEmpty() ? Cells.NONE : values.get(0));
        Iterables.skip(values, 1).forEach(value -> row("", value));
        return this;
    }

    Description labels(String name, JsonObject labels) {
        return list(name, pairs(labels));
    }

    Description annotations(JsonObject annotations) {
        return annotations("Annotations", annotations);
    }

    Description annotations(String title, JsonObject annotations) {
        List<String> lines = new ArrayList<>();
        annotations.without(WellKnown.LAST_APPLIED).forEach((key, json) -> {
            String value = json.asText().replaceFirst("\n\\z", "");
            if (key.length() + value.length() + 2 <= MAX_ANNOTATION_WIDTH && !value.contains("\n")) {
                lines.add(key + ": " + value);
            } else {
                lines.add(key + ":");
                Splitter.on('\n').split(value).forEach(line -> lines.add("  " + shortened(line)));
            }
        });
        return list(title, lines);
    }

    /** The name, and the namespace if it has one. */
    Description identity(KubeObject object) {
        return field("Name", object.name()).optional("Namespace", object.namespace());
    }

    Description metadata(KubeObject object) {
        return labels("Labels", object.labels()).annotations(object.annotations());
    }

    Description controlledBy(KubeObject object) {
        return optional(
                "Controlled By",
                object.controller()
                        .map(owner -> owner.kind() + "/" + owner.name())
                        .orElse(""));
    }

    String aligned() {
        return TabWriter.description(text.toString());
    }

    @Override
    public String toString() {
        return text.toString();
    }

    static List<String> pairs(JsonObject map) {
        return map.keys().stream().map(key -> key + "=" + map.get(key).asText()).toList();
    }

    /** As Go prints a slice: "[a b]". */
    static String slice(List<String> items) {
        return "[" + String.join(" ", items) + "]";
    }

    static String timeText(OptionalLong time) {
        return time.isEmpty()
                ? "Mon, 01 Jan 0001 00:00:00 +0000"
                : RFC_1123.format(Instant.ofEpochMilli(time.getAsLong()));
    }

    static String titleCase(boolean value) {
        return value ? "True" : "False";
    }

    private static String shortened(String line) {
        return line.length() > MAX_ANNOTATION_WIDTH - 2
                ? Texts.truncate(line, MAX_ANNOTATION_WIDTH - 2, "") + "..."
                : line;
    }

    /** Like kubectl, keeps an object's text from driving the terminal. */
    private static String cell(Object value) {
        String cell = value instanceof Json json ? json.asText() : value.toString();
        return cell.replace("\033", "^[").replace("\r", "\\r");
    }
}
