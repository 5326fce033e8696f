package dev.kubesim.engine.shell.interpreter;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The builtins about jobs and signals. */
final class JobBuiltins {
    private static final int NO_SUCH_JOB = 127;

    private JobBuiltins() {}

    static int jobs(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("l p r");
        Jobs.collect(shell);
        List<Job> jobs = List.copyOf(shell.state.jobs.values());
        for (int index = 0; index < jobs.size(); index++) {
            Job job = jobs.get(index);
            String pid = Integer.toString(job.process().pid());
            String mark = index == jobs.size() - 1 ? "+" : index == jobs.size() - 2 ? "-" : " ";
            String line = "[" + job.number() + "]" + mark + " " + (options.has("l") ? pid : "") + " "
                    + Strings.padEnd(condition(job), 24, ' ') + job.source() + (job.exitCode() == null ? " &" : "");
            if (job.exitCode() == null || (!options.has("r") && !options.has("p"))) {
                shell.context.stdout().println(options.has("p") ? pid : line);
            }
            if (job.exitCode() != null) {
                Jobs.forget(job, shell);
            }
        }
        return 0;
    }

    static int await(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("n");
        Jobs.collect(shell);
        List<Job> jobs = options.operands().isEmpty()
                ? List.copyOf(shell.state.jobs.values())
                : options.operands().stream()
                        .flatMap(operand -> Jobs.find(operand, shell).stream())
                        .toList();
        List<Job> ended = jobs.stream()
                .filter(job -> job.exitCode() != null)
                .limit(options.has("n") ? 1 : jobs.size())
                .toList();
        if (options.has("n") ? ended.isEmpty() && !jobs.isEmpty() : ended.size() < jobs.size()) {
            Wait anyExit = Wait.children(jobs.stream()
                    .filter(job -> job.exitCode() == null)
                    .map(Job::process)
                    .toList());
            return shell.context
                    .peekSignal()
                    .orElseThrow(() -> shell.suspend(anyExit))
                    .exitCode();
        }
        ended.forEach(job -> Jobs.forget(job, shell));
        if (jobs.size() < options.operands().size()) {
            shell.complain("wait: " + String.join(" ", options.operands()) + ": no such child of this shell");
            return NO_SUCH_JOB;
        } else if (options.operands().isEmpty() && !options.has("n")) {
            return 0;
        }
        return ended.isEmpty()
                ? NO_SUCH_JOB
                : requireNonNull(ended.get(ended.size() - 1).exitCode());
    }

    static int foreground(Interpreter shell, BuiltinFrame call) {
        Job job = job(call, shell);
        shell.context.stdout().println(job.source());
        shell.replaceTop(
                BuiltinFrame.of(List.of("wait", Integer.toString(job.process().pid())), ImmutableMap.of(), false));
        return Builtin.HANDED_OVER;
    }

    static int disown(Interpreter shell, BuiltinFrame call) {
        Job job = job(call, shell);
        Jobs.forget(job, shell);
        shell.context.disown(job.process());
        return 0;
    }

    static int kill(Interpreter shell, BuiltinFrame call) {
        Deque<String> words = new ArrayDeque<>(call.arguments());
        String name = "TERM";
        if ("-l".equals(words.peek())) {
            Arrays.stream(Signal.values())
                    .forEach(signal -> shell.context.stdout().println(signal.number() + ") SIG" + signal));
            return 0;
        } else if (words.size() > 1 && words.element().startsWith("-")) {
            String option = words.remove();
            name = option.equals("-s") || option.equals("-n")
                    ? words.remove()
                    : option.equals("--") ? name : option.substring(1);
        }
        if (words.isEmpty()) {
            throw new Options.UsageException("usage: kill [-s sigspec | -sigspec] pid | jobspec ... or kill -l");
        }
        Signal signal = name.equals("0") ? null : signal(name);
        int status = 0;
        for (String target : words) {
            if (!send(signal, target, shell)) {
                shell.complain("kill: "
                        + (target.startsWith("%") ? target + ": no such job" : "(" + target + ") - No such process"));
                status = 1;
            }
        }
        return status;
    }

    static int trap(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("p");
        List<String> operands = options.operands();
        if (operands.isEmpty() || options.has("p")) {
            shell.execution.traps.forEach((name, script) -> shell.context
                    .stdout()
                    .println("trap -- " + Quotes.single(script)
                            + (Signal.parse(name).isPresent() ? " SIG" : " ") + name));
            return 0;
        }
        String script = operands.size() == 1 ? "-" : operands.get(0);
        for (String condition : operands.subList(operands.size() == 1 ? 0 : 1, operands.size())) {
            String name = condition.equals("0") ? "EXIT" : Ascii.toUpperCase(condition);
            shell.context.charge(1000);
            if (!name.equals("EXIT") && !name.equals("ERR")) {
                Signal signal = signal(condition);
                name = signal.name();
                switch (script) {
                    case "-" -> shell.context.restoreDefault(signal);
                    case "" -> shell.context.ignore(signal);
                    default -> shell.context.trap(signal);
                }
            }
            shell.execution.traps.compute(name, (unused, old) -> script.equals("-") ? null : script);
        }
        if (shell.execution.traps.containsKey("EXIT")) {
            // These still end the shell, but only after its EXIT trap.
            Stream.of(Signal.HUP, Signal.INT, Signal.TERM)
                    .filter(signal -> !shell.execution.traps.containsKey(signal.name()))
                    .forEach(shell.context::trap);
        }
        return 0;
    }

    private static boolean send(@Nullable Signal signal, String target, Interpreter shell) {
        Processes processes = shell.context.processes();
        boolean isJob = target.startsWith("%");
        int pid = isJob
                ? Jobs.find(target, shell).map(job -> job.process().pid()).orElse(0)
                : (int) Numbers.integer(target).orElse(0);
        boolean isTerminalShell = pid == shell.state.pid && shell.execution.published != null;
        ProcessId process = isTerminalShell ? shell.context.id() : new ProcessId(shell.context.userland(), pid);
        if (signal != null && isJob) {
            processes.signalTree(process, signal);
        } else if (signal != null) {
            shell.context.signal(process, signal);
        }
        return processes.isRunning(process);
    }

    private static Signal signal(String name) {
        return Signal.parse(name).orElseThrow(() -> new BadInputException(name + ": invalid signal specification"));
    }

    private static Job job(BuiltinFrame call, Interpreter shell) {
        String specification =
                call.options("").operands(0, 1).stream().findFirst().orElse("%%");
        return Jobs.find(specification, shell)
                .orElseThrow(() -> new BadInputException(specification + ": no such job"));
    }

    private static String condition(Job job) {
        Integer code = job.exitCode();
        return code == null
                ? "Running"
                : code == 0
                        ? "Done"
                        : code == Signal.TERM.exitCode()
                                ? "Terminated"
                                : code == Signal.KILL.exitCode() ? "Killed" : "Exit " + code;
    }
}
