package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;

/** {@code dos2unix} and {@code unix2dos}, as BusyBox has them. */
final class LineEnds extends Utility {
    private final String end;

    LineEnds(String name, String summary, String end) {
        super(name, summary, "");
        this.end = end;
    }

    @Override
    protected Step run(Context context, Options options) {
        return forEach(context, orStdin(options.operands()), "", file -> {
            String text = readText(context, file);
            context.charge(10L * text.length());
            Bytes changed = Text.encode(text.replace("\r", "").replace("\n", end), context);
            if (file.equals("-")) {
                context.stdout().write(changed);
            } else {
                context.files().write(file, changed);
            }
        });
    }
}
