package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import java.util.Arrays;
import java.util.List;

final class Cmp extends Utility {
    Cmp() {
        super("cmp", "Compare two files byte by byte", "s|quiet|silent");
    }

    @Override
    protected int troubleExitCode() {
        return 2;
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> names = options.operands(2, 2);
        Bytes left = readBytes(context, names.get(0));
        Bytes right = readBytes(context, names.get(1));
        int index = Arrays.mismatch(left.toArray(), right.toArray());
        if (index >= 0 && !options.has("s")) {
            if (index == Math.min(left.size(), right.size())) {
                context.stderr()
                        .println("cmp: EOF on " + names.get(index == left.size() ? 0 : 1)
                                + (context.isApplet() ? "" : " after byte " + index));
            } else {
                int line = 1 + CharMatcher.is('\n').countIn(left.slice(0, index).text());
                context.stdout()
                        .println(names.get(0) + " " + names.get(1)
                                + (context.isApplet() ? " differ: char " : " differ: byte ") + (index + 1) + ", line "
                                + line);
            }
        }
        return Step.exit(index < 0 ? 0 : 1);
    }
}
