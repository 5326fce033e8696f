package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Ascii;
import dev.kubesim.engine.shell.process.PidNamespace;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code kill} and {@code trap}. */
final class SignalBuiltins {

    private static final List<String> OTHER_SIGNALS =
            List.of("BUS", "FPE", "ILL", "IO", "PROF", "PWR", "SYS", "TRAP", "URG", "XCPU", "XFSZ");

    private SignalBuiltins() {}

    static int kill(Interpreter shell, BuiltinFrame call) {
        Deque<String> words = new ArrayDeque<>(call.arguments());
        String name = "TERM";
        if ("-l".equals(words.peek())) {
            return SignalNames.list(call.arguments().subList(1, words.size()), shell);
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
                if (target.startsWith("%")
                        && shell.dialect()
                                == Dialect.ASH) { // Here it is the shell that speaks, and not BusyBox's kill.
                    shell.complain("kill: " + JobBuiltins.noSuchJob(target, shell));
                } else {
                    shell.complain(
                            "kill",
                            target.startsWith("%")
                                    ? JobBuiltins.noSuchJob(target, shell)
                                    : cannotKill(target, delivery.text(), shell));
                }
                status = target.startsWith("%") && !shell.dialect().isBash() ? 2 : 1;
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
                    case "-" -> shell.context.signals().restoreDefault(signal);
                    case "" -> shell.context.signals().ignore(signal);
                    default -> shell.context.signals().trap(signal);
                }
            }
            shell.execution.traps.compute(name, (unused, old) -> script.equals("-") ? null : script);
        }
        if (shell.execution.traps.containsKey("EXIT")) {
            // These still end the shell, but only after its EXIT trap.
            Stream.of(Signal.HUP, Signal.INT, Signal.TERM)
                    .filter(signal -> !shell.execution.traps.containsKey(signal.name()))
                    .forEach(shell.context.signals()::trap);
        }
        if (shell.controlsJobs()) {
            JobControl.trapSignals(shell);
        }
        return 0;
    }

    private static PidNamespace.Delivery send(@Nullable Signal signal, String target, Interpreter shell) {
        if (target.startsWith("%")) {
            Optional<Job> job = Jobs.find(target, shell)
                    .filter(found -> found.stages().stream().anyMatch(shell.context.children()::isRunning));
            if (job.isPresent() && signal != null) {
                sendToJob(signal, job.get(), shell);
            }
            return job.isPresent() ? PidNamespace.Delivery.SENT : PidNamespace.Delivery.NO_SUCH_PROCESS;
        }
        int pid = (int) Numbers.integer(target).orElseThrow();
        if (pid != shell.state.pid || shell.execution.published == null) {
            return shell.context.namespace().signal(pid, signal);
        } else if (signal != null) {
            shell.context.signals().send(shell.context.id(), signal);
        }
        return PidNamespace.Delivery.SENT;
    }

    /** Only bash wakes a stopped job so that it can end. */
    private static void sendToJob(Signal signal, Job job, Interpreter shell) {
        Jobs.signal(job, signal, shell.context);
        if (shell.dialect().isBash() && (signal == Signal.TERM || signal == Signal.HUP)) {
            Jobs.signal(job, Signal.CONT, shell.context);
        }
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
}
