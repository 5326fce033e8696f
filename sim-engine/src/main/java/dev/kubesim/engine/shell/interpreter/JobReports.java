package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;

/** How each shell lists its jobs, and tells of those that have stopped or ended. */
final class JobReports {
    private static final ImmutableMap<Signal, String> DEATHS = ImmutableMap.of(
            Signal.HUP,
            "Hangup",
            Signal.QUIT,
            "Quit",
            Signal.ABRT,
            "Aborted",
            Signal.KILL,
            "Killed",
            Signal.USR1,
            "User defined signal 1",
            Signal.SEGV,
            "Segmentation fault",
            Signal.USR2,
            "User defined signal 2",
            Signal.ALRM,
            "Alarm clock",
            Signal.TERM,
            "Terminated");

    private JobReports() {}

    /** Says what has killed a command in the foreground. Of INT and PIPE a shell says nothing. */
    static void tellDeath(ProcessId child, Interpreter shell) {
        if (!shell.dialect().isBash() || shell.controlsJobs()) {
            shell.context.children().killerOf(child).map(DEATHS::get).ifPresent(shell::tell);
        }
    }

    /** What a shell with job control does before each prompt. */
    static void tellNews(Interpreter shell) {
        if (!shell.controlsJobs()) {
            return;
        }
        Jobs.collect(shell);
        List<Job> news = Jobs.all(shell).stream().filter(Job::isNews).toList();
        boolean isBash = shell.dialect().isBash();
        list(news, false, shell, (job, line) -> shell.tell((isBash && job.isStopped() ? "\n" : "") + line));
        if (isBash && news.stream().anyMatch(job -> !whereabouts(job, shell).isEmpty())) {
            shell.tell("(wd now: " + home(shell.state.directory, shell) + ")");
        }
    }

    /** Gives the line of each, in the shell's order. Those that have ended are then forgotten. */
    static void list(List<Job> jobs, boolean withPids, Interpreter shell, BiConsumer<Job, String> print) {
        List<Job> ranked = new ArrayList<>(Jobs.ranked(shell));
        shell.context.charge(50L * ranked.size() * jobs.size());
        boolean isBash = shell.dialect().isBash();
        for (Job job : jobs.stream()
                .sorted(Comparator.comparing(isBash ? Job::number : ranked::indexOf))
                .toList()) {
            print.accept(job, line(job, mark(job, ranked), withPids, shell));
            if (!job.hasEnded()) {
                Jobs.put(job.told(), shell);
            } else {
                Jobs.forget(job, shell);
                ranked.removeIf(other -> !isBash && other.equals(job));
            }
        }
    }

    static String mark(Job job, List<Job> ranked) {
        int rank = ranked.indexOf(job);
        return rank == 0 ? "+" : rank == 1 ? "-" : " ";
    }

    /** bash's note on a job that was started in another directory, or "". */
    static String whereabouts(Job job, Interpreter shell) {
        return shell.dialect().isBash()
                        && shell.controlsJobs()
                        && !job.directory().isEmpty()
                        && !job.directory().equals(shell.state.directory)
                ? "(wd: " + home(job.directory(), shell) + ")"
                : "";
    }

    private static String line(Job job, String mark, boolean withPid, Interpreter shell) {
        String label = "[" + job.number() + "]" + (shell.dialect().isDash() ? " " : "") + mark;
        String pid = Integer.toString(job.process().pid());
        if (!shell.dialect().isBash()) {
            String start = label + (shell.dialect().isDash() ? " " : "  ") + (withPid ? pid + " " : "");
            return Strings.padEnd(start + condition(job, true, shell) + " ", 33, ' ') + job.source();
        }
        String place = whereabouts(job, shell);
        return label + " " + (withPid ? Strings.padStart(pid, 5, ' ') : "") + " "
                + Strings.padEnd(condition(job, withPid, shell), 24, ' ') + job.source() + (job.isRunning() ? " &" : "")
                + (place.isEmpty() ? "" : "  " + place);
    }

    private static String condition(Job job, boolean namesStopper, Interpreter shell) {
        Signal signal = job.signal();
        Integer code = job.exitCode();
        if (signal == null) {
            return code == null
                    ? "Running"
                    : code == 0 ? "Done" : shell.dialect().isBash() ? "Exit " + code : "Done(" + code + ")";
        }
        return switch (signal) {
            case TSTP -> "Stopped";
            case STOP -> namesStopper ? "Stopped (signal)" : "Stopped";
            case TTIN -> namesStopper ? "Stopped (tty input)" : "Stopped";
            case TTOU -> namesStopper ? "Stopped (tty output)" : "Stopped";
            case INT -> "Interrupt";
            case PIPE -> "Broken pipe";
            default -> DEATHS.getOrDefault(signal, signal.name());
        };
    }

    private static String home(String directory, Interpreter shell) {
        return Prompts.abbreviate(directory, shell.state.variables.value("HOME", ""));
    }
}
