package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands of {@code -exec} run after the search, so their exit codes do not steer it. */
final class Find extends Utility {
    @Stored("find")
    private static final class Pending {
        final Deque<List<String>> commands = new ArrayDeque<>();

        @Nullable
        ProcessId child;

        int exitCode;
    }

    Find() {
        super("find", "Search for files: " + String.join(" ", FindExpression.PRIMARIES), "");
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return Stream.concat(Stream.of("--"), arguments.stream()).toList();
    }

    @Override
    protected Step run(Context context, Options options) {
        Pending pending = context.state(Pending.class).orElseGet(() -> search(context, options.operands()));
        if (pending.child != null
                && context.children().takeExitCode(pending.child).isEmpty()) {
            return Step.await(Wait.child(pending.child));
        } else if (pending.commands.isEmpty()) {
            return Step.exit(pending.exitCode);
        }
        pending.child = context.children().spawn(Launch.of(pending.commands.remove()));
        return Step.await(Wait.child(pending.child), pending);
    }

    private Pending search(Context context, List<String> arguments) {
        boolean followsLinks = arguments.indexOf("-L") == 0;
        List<String> words = arguments.subList(followsLinks ? 1 : 0, arguments.size());
        List<String> roots = words.stream()
                .takeWhile(word -> !word.startsWith("-") && !word.equals("!") && !word.equals("("))
                .toList();
        FindExpression expression =
                new FindExpression(words.subList(roots.size(), words.size()), followsLinks, context);
        Pending pending = new Pending();
        pending.exitCode = forEach(context, roots.isEmpty() ? List.of(".") : roots, "", expression::search)
                .code();
        pending.commands.addAll(expression.commands());
        return pending;
    }
}
