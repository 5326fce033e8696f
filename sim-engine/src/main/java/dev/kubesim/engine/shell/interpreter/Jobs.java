package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.syntax.Command;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;

/** A shell's table of background jobs. */
final class Jobs {
    private static final int MAX_FINISHED = 128;

    private Jobs() {}

    static void start(Command.Background command, Interpreter shell) {
        SortedMap<Integer, Job> jobs = shell.state.jobs;
        collect(shell);
        List<Job> finished =
                jobs.values().stream().filter(job -> job.exitCode() != null).toList();
        finished.stream().limit(Math.max(0, finished.size() - MAX_FINISHED)).forEach(job -> forget(job, shell));
        Execution child = shell.subshell(command.body());
        child.isBackground = true;
        ProcessId process = shell.context.spawn(shell.launchOf(child).withInput(Bytes.EMPTY));
        int number = 1
                + jobs.values().stream()
                        .filter(job -> job.exitCode() == null)
                        .mapToInt(Job::number)
                        .max()
                        .orElse(0);
        jobs.put(process.pid(), new Job(number, process, command.source(), null));
        shell.state.lastBackgroundPid = process.pid();
    }

    /** Notes the exit codes of the jobs that have ended. */
    static void collect(Interpreter shell) {
        shell.context.spend(shell.state.jobs.size() / 8);
        shell.state.jobs.replaceAll((pid, job) -> {
            OptionalInt exitCode =
                    job.exitCode() == null ? shell.context.takeExitCode(job.process()) : OptionalInt.empty();
            return exitCode.isPresent() ? new Job(job.number(), job.process(), job.source(), exitCode.getAsInt()) : job;
        });
    }

    static void forget(Job job, Interpreter shell) {
        shell.state.jobs.remove(job.process().pid());
    }

    /** By pid, {@code %NUMBER}, or {@code %%} for the latest. */
    static Optional<Job> find(String specification, Interpreter shell) {
        shell.context.charge(100L * shell.state.jobs.size());
        return shell.state.jobs.values().stream()
                .filter(job ->
                        specification.equals(Integer.toString(job.process().pid()))
                                || List.of("%", "%%", "%+", "%" + job.number()).contains(specification))
                .reduce((earlier, later) -> later);
    }
}
