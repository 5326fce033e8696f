package dev.kubesim.engine.shell.interpreter;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.process.PidNamespace;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The builtins about jobs and signals. */
final class JobBuiltins {
    private static final int NO_SUCH_JOB = 127;
    private static final List<String> OTHER_SIGNALS = List.of(
            "BUS", "FPE", "ILL", "IO", "PROF", "PWR", "STOP", "SYS", "TRAP", "TSTP", "TTIN", "TTOU", "URG", "XCPU",
            "XFSZ", "19");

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
        options.operands()
                .forEach(operand ->
                        Jobs.find(operand, shell).ifPresent(job -> ChildrenFrame.reportDeath(job.process(), shell)));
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
            if (shell.dialect().isBash()) {
                shell.complain("wait", String.join(" ", options.operands()) + ": no such child of this shell");
            }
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
        } else if (!words.isEmpty() && words.element().startsWith("-")) {
            String option = words.remove();
            name = (option.equals("-s") || option.equals("-n")) && !words.isEmpty()
                    ? words.remove()
                    : option.equals("--") ? name : option.substring(1);
        }
        if (words.isEmpty()) {
            shell.complain(
                    "kill",
                    shell.dialect()
                            .choose(
                                    "usage: kill [-s sigspec | -sigspec] pid | jobspec ... or kill -l",
                                    "you need to specify whom to kill",
                                    "Usage: kill [-s sigspec | -signum | -sigspec] [pid | job]... or\nkill -l [exitstatus]"));
            return shell.dialect().choose(2, 1, 2);
        } else if (!name.equals("0") && signal(name, shell).isEmpty()) {
            shell.complain(
                    "kill",
                    shell.dialect()
                            .choose(
                                    name + ": invalid signal specification",
                                    "bad signal name '" + name + "'",
                                    "Illegal option -" + Texts.slice(name, 0, 1)));
            return shell.dialect().choose(1, 1, 2);
        }
        Signal signal = name.equals("0") ? null : signal(name, shell).orElseThrow();
        int status = 0;
        for (String target : words) {
            if (!target.startsWith("%") && Numbers.integer(target).isEmpty()) {
                shell.complain(
                        "kill",
                        shell.dialect()
                                .choose(
                                        target + ": arguments must be process or job IDs",
                                        "invalid number '" + target + "'",
                                        "Illegal number: " + target));
                status = shell.dialect().choose(1, 1, 2);
                continue;
            }
            PidNamespace.Delivery delivery = send(signal, target, shell);
            if (delivery != PidNamespace.Delivery.SENT) {
                shell.complain(
                        "kill",
                        target.startsWith("%") ? target + ": no such job" : cannotKill(target, delivery.text(), shell));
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
                            + (Signal.parse(name).isPresent() && shell.dialect().isBash() ? " SIG" : " ") + name));
            return 0;
        }
        String script = operands.size() == 1 ? "-" : operands.get(0);
        for (String condition : operands.subList(operands.size() == 1 ? 0 : 1, operands.size())) {
            String name = condition.equals("0") ? "EXIT" : Ascii.toUpperCase(condition);
            shell.context.charge(1000);
            if (!name.equals("EXIT") && !(name.equals("ERR") && shell.has(Dialect.Feature.ERR_TRAP))) {
                Signal signal = signal(condition, shell).orElse(null);
                if (signal == null) {
                    refuseTrap(condition, shell);
                    return 1;
                }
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

    private static PidNamespace.Delivery send(@Nullable Signal signal, String target, Interpreter shell) {
        Processes processes = shell.context.processes();
        boolean isJob = target.startsWith("%");
        int pid = isJob
                ? Jobs.find(target, shell).map(job -> job.process().pid()).orElse(0)
                : (int) Numbers.integer(target).orElse(0);
        boolean isTerminalShell = pid == shell.state.pid && shell.execution.published != null;
        ProcessId process = isTerminalShell ? shell.context.id() : new ProcessId(shell.context.userland(), pid);
        if (signal != null && isJob) {
            processes.signalTree(process, signal);
        } else if (!isJob && Numbers.integer(target).isEmpty()) {
            return PidNamespace.Delivery.NO_SUCH_PROCESS;
        } else if (!isJob && !isTerminalShell) {
            return shell.context.namespace().signal(pid, signal);
        } else if (signal != null) {
            shell.context.signal(process, signal);
        }
        return processes.isRunning(process) ? PidNamespace.Delivery.SENT : PidNamespace.Delivery.NO_SUCH_PROCESS;
    }

    /** dash knows no name that starts with SIG, so that {@code trap stop SIGTERM} sets no trap. */
    private static Optional<Signal> signal(String name, Interpreter shell) {
        String upperCase = Ascii.toUpperCase(name);
        if (shell.dialect().isDash() && upperCase.startsWith("SIG")) {
            return Optional.empty();
        } else if (OTHER_SIGNALS.contains(upperCase.startsWith("SIG") ? upperCase.substring(3) : upperCase)
                || (shell.dialect().isBash() && List.of("DEBUG", "RETURN").contains(upperCase))) {
            throw new NotSimulatedException(upperCase + " is not simulated");
        }
        return Signal.parse(name);
    }

    private static void refuseTrap(String condition, Interpreter shell) {
        if (shell.dialect().isDash()) {
            shell.say("trap: " + condition + ": bad trap");
        } else {
            shell.complain("trap", condition + ": invalid signal specification");
        }
    }

    private static String cannotKill(String pid, String reason, Interpreter shell) {
        return shell.dialect()
                .choose("(" + pid + ") - " + reason, "can't kill pid " + pid + ": " + reason, reason + "\n");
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
