package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import java.util.HexFormat;

final class Xxd extends Utility {
    private static final int ROW_BYTES = 16;
    private static final int PLAIN_ROW_BYTES = 30;

    Xxd() {
        super("xxd", "Show bytes in hexadecimal", "p");
    }

    @Override
    protected Step run(Context context, Options options) {
        Bytes bytes = readBytes(context, orStdin(options.operands(0, 1)).get(0));
        int width = options.has("p") ? PLAIN_ROW_BYTES : ROW_BYTES;
        for (int offset = 0; offset < bytes.size(); offset += width) {
            context.charge(1000);
            byte[] row =
                    bytes.slice(offset, Math.min(bytes.size(), offset + width)).toArray();
            String hex = HexFormat.of().formatHex(row);
            StringBuilder printable = new StringBuilder();
            for (byte value : row) {
                printable.append(value >= ' ' && value < 0x7F ? (char) value : '.');
            }
            String groups = String.join(" ", Texts.pieces(hex, 4));
            context.stdout()
                    .println(
                            options.has("p")
                                    ? hex
                                    : HexFormat.of().toHexDigits(offset) + ": " + Strings.padEnd(groups, 41, ' ')
                                            + printable);
        }
        return Step.exit(0);
    }
}
