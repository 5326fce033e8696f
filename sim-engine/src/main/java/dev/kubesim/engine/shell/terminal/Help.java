package dev.kubesim.engine.shell.terminal;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.interpreter.ShellProgram;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.ProgramTable;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.Collection;
import java.util.Optional;

/** {@code help}. */
final class Help implements Program {
    private static final int WIDTH = 78;

    @Override
    public Step run(Context context) {
        ProgramTable programs = context.processes().programs();
        Output out = context.stdout();
        for (String name : context.arguments()) {
            String summary = Optional.ofNullable(ShellProgram.builtins().get(name))
                    .or(() -> programs.find(name).map(ProgramTable.Entry::summary))
                    .orElseThrow(() -> new BadInputException("no help topics match `" + name + "'"));
            out.println(name + ": " + summary);
        }
        if (context.arguments().isEmpty()) {
            out.println("This terminal runs bash scripts against a simulated Kubernetes cluster.\n");
            programs.addedToTerminal()
                    .forEach(
                            entry -> out.println("  " + Strings.padEnd(entry.name(), 10, ' ') + " " + entry.summary()));
            out.println("\nUtilities:\n"
                    + wrap(programs.standardNames().stream()
                            .filter(name -> !ShellProgram.builtins().containsKey(name))
                            .toList()));
            out.println("\nShell builtins:\n" + wrap(ShellProgram.builtins().keySet()));
            out.println(
                    "\nk is short for kubectl. NAME --help lists a utility's options. ~/examples has manifests to try.");
        }
        return Step.exit(0);
    }

    private static String wrap(Collection<String> names) {
        StringBuilder text = new StringBuilder(" ");
        for (String name : names) {
            text.append(text.length() - text.lastIndexOf("\n") + name.length() > WIDTH ? "\n  " : " ")
                    .append(name);
        }
        return text.toString();
    }
}
