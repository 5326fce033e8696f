package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.CharMatcher;
import com.google.common.hash.HashFunction;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.List;

/** {@code md5sum} and the SHA sums. */
final class Checksum extends Utility {
    private final HashFunction function;

    Checksum(String name, HashFunction function) {
        super(name, "Print checksums, or check files against them (-c)", "c|check");
        this.function = function;
    }

    @Override
    protected Step run(Context context, Options options) {
        if (options.has("c")) {
            return check(readLines(context, options.operands()), context);
        }
        return forEach(
                context,
                orStdin(options.operands()),
                "",
                file -> context.stdout().println(sum(file, context) + "  " + file));
    }

    private Step check(List<String> lines, Context context) {
        int digits = function.bits() / 4;
        List<String> entries = lines.stream()
                .filter(line -> line.length() > digits + 1 && line.charAt(digits) == ' ')
                .toList();
        int failed = 0;
        for (String entry : entries) {
            String file = CharMatcher.anyOf(" *").trimLeadingFrom(entry.substring(digits));
            boolean agrees = (file.equals("-") || context.files().exists(file)) && entry.startsWith(sum(file, context));
            context.stdout().println(file + (agrees ? ": OK" : ": FAILED"));
            failed += agrees ? 0 : 1;
        }
        if (entries.isEmpty()) {
            throw new BadInputException("no properly formatted checksum lines found");
        } else if (failed > 0) {
            String count = context.isApplet() ? failed + " of " + entries.size() : Integer.toString(failed);
            complain(
                    context,
                    "WARNING: " + count + " computed checksum" + (failed > 1 || context.isApplet() ? "s" : "")
                            + " did NOT match");
        }
        return Step.exit(failed > 0 ? 1 : 0);
    }

    private String sum(String file, Context context) {
        Bytes content = readBytes(context, file);
        context.charge(5L * content.size());
        return function.hashBytes(content.toArray()).toString();
    }
}
