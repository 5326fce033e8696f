package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.syntax.Command;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.text.Bytes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A shell's table of jobs. */
final class Jobs {
    private static final int MAX_FINISHED = 128;

    private Jobs() {}

    static void start(Command.Background command, Interpreter shell) {
        collect(shell);
        List<Job> finished = all(shell).stream().filter(Job::hasEnded).toList();
        finished.stream().limit(Math.max(0, finished.size() - MAX_FINISHED)).forEach(job -> forget(job, shell));
        Execution child = shell.subshell(command.body());
        child.isBackground = !shell.controlsJobs();
        Launch launch = shell.launchOf(child);
        ProcessId process = shell.context
                .children()
                .spawn(shell.controlsJobs() ? launch.leadingGroup() : launch.withInput(Bytes.EMPTY));
        Job job = promote(Job.of(List.of(process), command.source(), shell), shell);
        shell.state.lastBackgroundPid = process.pid();
        if (shell.controlsJobs() && shell.dialect().isBash()) {
            shell.tell("[" + job.number() + "] " + process.pid());
        }
    }

    /** By pid. */
    static List<Job> all(Interpreter shell) {
        shell.context.charge(100L * shell.state.jobs.size());
        return List.copyOf(shell.state.jobs.values());
    }

    /** The current job, then the previous one, then the rest. One that is stopped comes before any that is not. */
    static List<Job> ranked(Interpreter shell) {
        return all(shell).stream()
                .sorted(Comparator.comparing(Job::isStopped)
                        .thenComparing(job -> shell.dialect().isBash() && !job.isStopped() ? job.number() : job.order())
                        .thenComparing(job -> job.process().pid())
                        .reversed())
                .toList();
    }

    /** Puts it in the table as the latest, with a number if it had none. */
    static Job promote(Job job, Interpreter shell) {
        int order = 1 + all(shell).stream().mapToInt(Job::order).max().orElse(0);
        return put(job.placed(job.number() == 0 ? nextNumber(shell) : job.number(), order), shell);
    }

    static Job put(Job job, Interpreter shell) {
        shell.state.jobs.put(job.process().pid(), job);
        return job;
    }

    static void forget(Job job, Interpreter shell) {
        shell.state.jobs.remove(job.process().pid());
    }

    /** Notes which jobs have ended, stopped or been continued. */
    static void collect(Interpreter shell) {
        shell.context.spend(shell.state.jobs.size() / 8);
        all(shell).stream().filter(job -> !job.hasEnded()).forEach(job -> collect(job, shell));
    }

    /** What has stopped the job, if all that is left of it is stopped. */
    static Optional<Signal> stopperOf(Job job, Context context) {
        List<Optional<Signal>> stoppers = job.stages().stream()
                .filter(context.children()::isRunning)
                .map(context.processes()::stopperOf)
                .toList();
        return stoppers.isEmpty() || stoppers.contains(Optional.empty()) ? Optional.empty() : stoppers.get(0);
    }

    static void signal(Job job, Signal signal, Context context) {
        Optional<ControllingTty> tty = context.tty().filter(unused -> job.group() != 0);
        if (tty.isPresent()) {
            tty.get().signalGroup(job.group(), signal);
        } else {
            job.stages().forEach(stage -> context.processes().signalTree(stage, signal));
        }
    }

    /** By pid, {@code %NUMBER}, {@code %%}, {@code %-}, {@code %START} or {@code %?PART}. */
    static Optional<Job> find(String specification, Interpreter shell) {
        List<Job> ranked = ranked(shell);
        if (!specification.startsWith("%")) {
            return ranked.stream()
                    .filter(job ->
                            specification.equals(Integer.toString(job.process().pid())))
                    .findFirst();
        }
        String name = specification.substring(1);
        return switch (name) {
            case "", "%", "+" -> ranked.stream().findFirst();
            case "-" -> ranked.stream().limit(2).reduce((current, previous) -> previous);
            default -> ranked.stream().filter(job -> isCalled(job, name)).findFirst();
        };
    }

    private static boolean isCalled(Job job, String name) {
        if (Numbers.integer(name).isPresent()) {
            return name.equals(Integer.toString(job.number()));
        }
        return name.startsWith("?")
                ? job.source().contains(name.substring(1))
                : job.source().startsWith(name);
    }

    private static void collect(Job job, Interpreter shell) {
        Context context = shell.context;
        if (job.stages().stream().noneMatch(context.children()::isRunning)) {
            Optional<Signal> killer = context.children().killerOf(job.process());
            job.earlier().forEach(context.children()::takeExitCode);
            int exitCode = context.children().takeExitCode(job.process()).orElseThrow();
            // A terminal's earlier command was its parent, so only the code is left of how it ended.
            put(
                    job.changed(
                            exitCode,
                            killer.or(() -> shell.execution.published == null
                                            ? Optional.empty()
                                            : Signal.ofExitCode(exitCode))
                                    .orElse(null)),
                    shell);
            return;
        }
        Signal stopper = stopperOf(job, context).orElse(null);
        if (stopper != null && !job.isStopped()) {
            promote(job.changed(null, stopper), shell);
        } else if (stopper == null && job.isStopped()) {
            put(job.changed(null, null), shell);
        }
    }

    /** bash goes on from the highest, and the others take the lowest that is free. A script's ended jobs hold none. */
    private static int nextNumber(Interpreter shell) {
        SortedSet<Integer> taken = all(shell).stream()
                .filter(job -> shell.controlsJobs() || !job.hasEnded())
                .map(Job::number)
                .collect(Collectors.toCollection(TreeSet::new));
        int number = shell.dialect().isBash() && !taken.isEmpty() ? taken.last() + 1 : 1;
        while (taken.contains(number)) {
            number++;
        }
        return number;
    }
}
