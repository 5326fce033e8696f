package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

final class Expand extends Utility {
    Expand() {
        super("expand", "Turn tabs into spaces", "t|tabs=");
    }

    @Override
    public List<Class<?>> states() {
        return List.of(Reading.class);
    }

    @Override
    protected Step run(Context context, Options options) {
        int width = Math.max(1, options.count("t", 8));
        Reading reading = Reading.of(context);
        while (reading.nextLine(context, orStdin(options.operands()))) {
            StringBuilder out = new StringBuilder();
            for (char c : reading.line().toCharArray()) {
                int length = c == '\t' ? width - out.length() % width : 1;
                Text.checkLength((long) out.length() + length);
                context.charge(10L + length);
                out.append(c == '\t' ? " ".repeat(length) : String.valueOf(c));
            }
            context.stdout().print(out + reading.lineEnd());
        }
        return reading.exitOrAwaitLine();
    }
}
