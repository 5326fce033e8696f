package dev.kubesim.engine.shell.utility.files;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.util.Map;
import java.util.function.BiConsumer;

/** The content of an extended header: "LENGTH KEY=VALUE" and a newline, where the length counts its own digits too. */
final class PaxRecords {
    private static final int MAX_DIGITS = 8;

    private PaxRecords() {}

    static Bytes write(Map<String, String> records) {
        StringBuilder out = new StringBuilder();
        records.forEach((key, value) -> {
            String rest = " " + key + "=" + value + "\n";
            int size = Bytes.utf8(rest).size();
            out.append(size + digits(size + digits(size))).append(rest);
        });
        return Bytes.utf8(out.toString());
    }

    static void read(Bytes content, BiConsumer<String, String> records, Work work) {
        for (int offset = 0; offset < content.size(); ) {
            String start = content.slice(offset, Math.min(content.size(), offset + MAX_DIGITS + 1))
                    .text();
            int space = start.indexOf(' ');
            Integer length = space < 0 ? null : Ints.tryParse(start.substring(0, space));
            if (length == null || length <= space + 1 || length > content.size() - offset) {
                throw new BadInputException("Malformed extended header: missing length");
            }
            work.charge(500 + 10L * length);
            String record = content.slice(offset + space + 1, offset + length).text();
            int equals = record.indexOf('=');
            if (equals < 0 || !record.endsWith("\n")) {
                throw new BadInputException(
                        "Malformed extended header: missing " + (equals < 0 ? "equal sign" : "newline"));
            }
            records.accept(record.substring(0, equals), record.substring(equals + 1, record.length() - 1));
            offset += length;
        }
    }

    private static int digits(int number) {
        return Integer.toString(number).length();
    }
}
