package dev.kubesim.engine.shell.utility.query;

import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.shell.process.Text;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** Writes a value as jq does. */
record JsonWriter(Values values, String indent, boolean sortsKeys) {
    String write(Object value) {
        StringBuilder out = new StringBuilder();
        write(value, indent.isEmpty() ? "" : "\n", out);
        return out.toString();
    }

    static String number(double value) {
        return Double.isNaN(value)
                ? "null"
                : JsonNumber.of(Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value)))
                        .toString();
    }

    private void write(Object value, String lineStart, StringBuilder out) {
        values.enter();
        Text.checkLength(out.length());
        values.context()
                .charge(50L
                        + lineStart.length()
                        + (value instanceof Double number && number != Math.rint(number) ? 500 : 0));
        if (value instanceof Values.Fields fields) {
            enclose(
                    "{}",
                    sortsKeys ? values.sortedKeys(fields) : fields.entries().keySet(),
                    lineStart,
                    out,
                    key -> {
                        quote(key, out);
                        write(values.index(fields, key), lineStart + indent, out.append(indent.isEmpty() ? ":" : ": "));
                    });
        } else if (value instanceof List<?> items) {
            enclose("[]", items, lineStart, out, item -> write(item, lineStart + indent, out));
        } else if (value instanceof String text) {
            quote(text, out);
        } else {
            out.append(value instanceof Double number ? number(number) : value);
        }
        values.leave();
    }

    private <T> void enclose(
            String brackets, Collection<T> members, String lineStart, StringBuilder out, Consumer<T> writeMember) {
        out.append(brackets.charAt(0));
        String separator = "";
        for (T member : members) {
            out.append(separator).append(lineStart).append(indent);
            writeMember.accept(member);
            separator = ",";
        }
        out.append(members.isEmpty() ? "" : lineStart).append(brackets.charAt(1));
    }

    private void quote(String text, StringBuilder out) {
        values.context().charge(4L * text.length());
        out.append('"');
        tools.jackson.core.io.JsonStringEncoder.getInstance().quoteAsString(text, out);
        out.append('"');
    }
}
