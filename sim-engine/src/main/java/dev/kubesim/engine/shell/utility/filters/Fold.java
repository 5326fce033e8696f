package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;

final class Fold extends Utility {
    Fold() {
        super("fold", "Break long lines", "w|width=");
    }

    @Override
    protected Step run(Context context, Options options) {
        Splitter pieces = Splitter.fixedLength(Math.max(1, options.count("w", 80)));
        Reading reading = Reading.of(context);
        while (reading.nextLine(context, orStdin(options.operands()))) {
            context.stdout().print(String.join("\n", pieces.split(reading.line())) + reading.lineEnd());
        }
        return reading.exitOrAwaitLine();
    }
}
