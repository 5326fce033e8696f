package dev.kubesim.engine.shell.utility.awk;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** {@code $0} and its fields. */
final class InputRecord {
    private static final int MAX_FIELDS = 32_767;

    private final Evaluator awk;
    private final Globals globals;
    private List<String> fields = List.of();

    InputRecord(Evaluator awk, Globals globals) {
        this.awk = awk;
        this.globals = globals;
    }

    String text() {
        return globals.record;
    }

    void set(String text) {
        globals.record = text;
        fields = new ArrayList<>(split(text, awk.get("FS").string(awk.context())));
    }

    List<String> fields() {
        return fields;
    }

    void setFields(List<String> fields) {
        this.fields = fields;
    }

    int size() {
        return fields.size();
    }

    Code.Place field(int index) {
        requireWithinLimit(index);
        if (index == 0) {
            return new Code.Place(() -> Value.ofInput(globals.record), value -> set(value.string(awk.context())));
        }
        return new Code.Place(
                () -> index > fields.size() ? Value.of("") : Value.ofInput(fields.get(index - 1)), value -> {
                    pad(index);
                    fields.set(index - 1, value.string(awk.context()));
                    resize(fields.size());
                });
    }

    void resize(int size) {
        requireWithinLimit(size);
        pad(size);
        fields.subList(size, fields.size()).clear();
        String separator = awk.get("OFS").string(awk.context());
        Text.checkLength(fields.stream()
                .mapToLong(field -> field.length() + separator.length())
                .sum());
        globals.record = String.join(separator, fields);
        awk.context().spendOnBytes(globals.record.length());
    }

    List<String> split(String text, String separator) {
        if (text.isEmpty()) {
            return List.of();
        } else if (separator.length() > 1) {
            return awk.regex(separator).split(text);
        }
        awk.context().spendOnBytes(2L * text.length());
        awk.context().charge((separator.isEmpty() ? 50L : 25L) * text.length());
        return switch (separator) {
            case " " ->
                Splitter.on(CharMatcher.anyOf(" \t\n")).omitEmptyStrings().splitToList(text);
            case "" -> Texts.pieces(text, 1);
            default -> Splitter.on(separator).splitToList(text);
        };
    }

    private void pad(int size) {
        awk.context().charge(20L * Math.max(size, fields.size()));
        fields = new ArrayList<>(fields);
        fields.addAll(Collections.nCopies(Math.max(0, size - fields.size()), ""));
    }

    private static void requireWithinLimit(int index) {
        if (index < 0 || index > MAX_FIELDS) {
            throw new BadInputException("field $" + index + " is outside the range from 0 to " + MAX_FIELDS);
        }
    }
}
