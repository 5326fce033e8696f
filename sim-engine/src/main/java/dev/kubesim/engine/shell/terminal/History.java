package dev.kubesim.engine.shell.terminal;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.kubesim.engine.shell.interpreter.CommandHistory;
import dev.kubesim.engine.shell.interpreter.ShellProgram;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** {@code history}. It lists that of the nearest shell above it that a person types in. */
final class History implements Program {
    private final Function<Context, CommandHistory> ofTerminal;

    History(Function<Context, CommandHistory> ofTerminal) {
        this.ofTerminal = ofTerminal;
    }

    @Override
    public Step run(Context context) {
        Options options = new Options("c", context.arguments());
        CommandHistory history = ofAncestor(context)
                .orElseGet(() -> context.isInTerminal() ? ofTerminal.apply(context) : new CommandHistory());
        if (options.has("c")) {
            history.clear();
        }
        List<String> commands = history.commands();
        long shown = options.operands(0, 1).stream()
                .mapToLong(Numbers::size)
                .findFirst()
                .orElse(commands.size());
        for (int index = (int) Math.max(0, commands.size() - shown); index < commands.size(); index++) {
            context.stdout()
                    .println(Strings.padStart(Integer.toString(history.firstNumber() + index), 5, ' ') + "  "
                            + commands.get(index));
        }
        return Step.exit(0);
    }

    private static Optional<CommandHistory> ofAncestor(Context context) {
        Map<Integer, Processes.Listing> byPid = Maps.uniqueIndex(
                context.listProcesses(), listing -> listing.id().pid());
        Optional<CommandHistory> found = Optional.empty();
        for (Processes.Listing process = byPid.get(context.id().pid());
                process != null && found.isEmpty();
                process = byPid.get(process.parentPid())) {
            found = context.processes().visit(process.id(), ShellProgram::historyOf);
        }
        return found;
    }
}
