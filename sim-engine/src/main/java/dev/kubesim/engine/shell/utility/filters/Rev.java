package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

final class Rev extends Utility {
    Rev() {
        super("rev", "Reverse the characters of each line", "");
    }

    @Override
    public List<Class<?>> states() {
        return List.of(Reading.class);
    }

    @Override
    protected Step run(Context context, Options options) {
        Reading reading = Reading.of(context);
        while (reading.nextLine(context, orStdin(options.operands()))) {
            context.stdout().print(new StringBuilder(reading.line()).reverse() + reading.lineEnd());
        }
        return reading.exitOrAwaitLine();
    }
}
