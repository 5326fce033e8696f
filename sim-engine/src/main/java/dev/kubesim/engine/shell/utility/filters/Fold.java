package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Texts;
import java.util.List;

final class Fold extends Utility {
    Fold() {
        super("fold", "Break long lines", "w|width=");
    }

    @Override
    public List<Class<?>> states() {
        return List.of(Reading.class);
    }

    @Override
    protected Step run(Context context, Options options) {
        int width = Math.max(1, options.count("w", 80));
        Reading reading = Reading.of(context);
        while (reading.nextLine(context, orStdin(options.operands()))) {
            context.charge(50L * reading.line().length() / width);
            context.stdout().print(String.join("\n", Texts.pieces(reading.line(), width)) + reading.lineEnd());
        }
        return reading.exitOrAwaitLine();
    }
}
