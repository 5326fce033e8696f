package dev.kubesim.engine.shell.terminal;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import java.util.function.Function;

/** {@code history}. */
final class History implements Program {
    private final Function<Context, Session> sessions;

    History(Function<Context, Session> sessions) {
        this.sessions = sessions;
    }

    @Override
    public Step run(Context context) {
        Options options = new Options("c", context.arguments());
        Session session = sessions.apply(context);
        if (options.has("c")) {
            session.history.clear();
            session.forgotten = 0;
        }
        int size = session.history.size();
        long shown = options.operands(0, 1).stream()
                .mapToLong(Numbers::size)
                .findFirst()
                .orElse(size);
        for (int index = (int) Math.max(0, size - shown); index < size; index++) {
            context.stdout()
                    .println(Strings.padStart(Integer.toString(session.forgotten + index + 1), 5, ' ') + "  "
                            + session.history.get(index));
        }
        return Step.exit(0);
    }
}
