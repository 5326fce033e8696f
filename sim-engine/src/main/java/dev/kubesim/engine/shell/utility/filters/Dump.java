package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.HexFormat;

/** {@code od} and {@code hexdump}, in the forms that show one byte at a time. */
final class Dump extends Utility {
    private static final int ROW_BYTES = 16;
    private static final String CONTROLS = "\0\007\b\t\n\013\f\r";
    private static final String CONTROL_LETTERS = "0abtnvfr";

    Dump(String name, String summary, String specification) {
        super(name, summary, specification);
    }

    @Override
    protected Step run(Context context, Options options) {
        String format = options.value("t").orElse(options.has("c") ? "c" : options.has("C") ? "C" : "");
        boolean hasAddresses = !options.has("A");
        if (!(format.equals("c") || format.equals("x1") || options.has("C"))
                || !options.value("A").orElse("n").equals("n")) {
            throw new NotSimulatedException("this form is not simulated; od -c, od -An -tx1 and hexdump -C are");
        }
        Bytes bytes = readBytes(context, orStdin(options.operands(0, 1)).get(0));
        Bytes previous = Bytes.EMPTY;
        boolean isRepeating = false;
        for (int offset = 0; offset < bytes.size(); offset += ROW_BYTES) {
            context.charge(2000);
            Bytes row = bytes.slice(offset, Math.min(bytes.size(), offset + ROW_BYTES));
            boolean repeats = row.equals(previous) && !options.has("v");
            if (!repeats) {
                context.stdout().println((hasAddresses ? address(offset, format) : "") + describe(row, format));
            } else if (!isRepeating) {
                context.stdout().println("*");
            }
            isRepeating = repeats;
            previous = row;
        }
        if (hasAddresses && !(bytes.isEmpty() && format.equals("C"))) {
            context.stdout().println(address(bytes.size(), format));
        }
        return Step.exit(0);
    }

    private static String address(int offset, String format) {
        return format.equals("C")
                ? HexFormat.of().toHexDigits(offset)
                : Strings.padStart(Integer.toOctalString(offset), 7, '0');
    }

    private static String describe(Bytes row, String format) {
        StringBuilder cells = new StringBuilder();
        StringBuilder printable = new StringBuilder();
        for (int index = 0; index < row.size(); index++) {
            int value = row.at(index);
            boolean isPrintable = value >= ' ' && value < 0x7F;
            printable.append(isPrintable ? (char) value : '.');
            if (format.equals("c")) {
                cells.append(Strings.padStart(isPrintable ? String.valueOf((char) value) : escaped(value), 4, ' '));
            } else {
                cells.append(format.equals("C") && index % 8 == 0 ? "  " : " ")
                        .append(HexFormat.of().toHexDigits((byte) value));
            }
        }
        return format.equals("C")
                ? Strings.padEnd(cells.toString(), 52, ' ') + "|" + printable + "|"
                : cells.toString();
    }

    private static String escaped(int value) {
        int control = CONTROLS.indexOf(value);
        return control >= 0
                ? "\\" + CONTROL_LETTERS.charAt(control)
                : Strings.padStart(Integer.toOctalString(value), 3, '0');
    }
}
