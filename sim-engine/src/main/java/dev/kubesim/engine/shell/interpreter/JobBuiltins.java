package dev.kubesim.engine.shell.interpreter;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** The builtins about jobs. */
final class JobBuiltins {
    private static final int NO_SUCH_JOB = 127;

    private JobBuiltins() {}

    static int jobs(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("l p r s");
        Jobs.collect(shell);
        List<Job> jobs = (options.operands().isEmpty() ? Jobs.all(shell) : named(options.operands(), shell))
                .stream()
                        .filter(job -> (!options.has("r") || job.isRunning()) && (!options.has("s") || job.isStopped()))
                        .toList();
        Output out = shell.context.stdout();
        JobReports.list(jobs, options.has("l"), shell, (job, line) -> {
            if (!options.has("p") || !job.hasEnded()) {
                out.println(
                        options.has("p") ? Integer.toString(job.stages().get(0).pid()) : line);
            }
        });
        if (shell.controlsJobs() && shell.dialect().isBash()) {
            JobControl.noteWarning(shell);
        }
        return 0;
    }

    static int await(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("n");
        options.operands()
                .forEach(operand -> Jobs.find(operand, shell)
                        .filter(job -> !shell.controlsJobs())
                        .ifPresent(job -> JobReports.tellDeath(job.process(), shell)));
        Jobs.collect(shell);
        List<Job> jobs = options.operands().isEmpty()
                ? Jobs.all(shell)
                : options.operands().stream()
                        .flatMap(operand -> Jobs.find(operand, shell).stream())
                        .toList();
        // Only with job control does a shell hear that a job has stopped.
        List<Job> over = jobs.stream()
                .filter(job -> job.hasEnded() || (job.isStopped() && shell.controlsJobs()))
                .limit(options.has("n") ? 1 : jobs.size())
                .toList();
        if (options.has("n") ? over.isEmpty() && !jobs.isEmpty() : over.size() < jobs.size()) {
            Wait anyExit = Wait.children(jobs.stream()
                    .flatMap(job -> job.stages().stream())
                    .filter(shell.context.children()::isRunning)
                    .toList());
            return shell.context
                    .signals()
                    .peek()
                    .orElseThrow(() -> shell.suspend(anyExit))
                    .exitCode();
        }
        if (shell.dialect().isBash()) {
            JobReports.tellNews(shell);
        }
        over.stream().filter(job -> job.hasEnded() && !shell.controlsJobs()).forEach(job -> Jobs.forget(job, shell));
        if (jobs.size() < options.operands().size()) {
            return refuseWait(String.join(" ", options.operands()), shell);
        } else if (options.operands().isEmpty() && !options.has("n")) {
            return 0;
        }
        return over.isEmpty() ? NO_SUCH_JOB : statusOf(over.get(over.size() - 1), shell);
    }

    /** Without job control it only waits. */
    static int foreground(Interpreter shell, BuiltinFrame call) {
        Job job = numbered(call, shell).get(0);
        if (job.hasEnded() && shell.controlsJobs() && shell.dialect().isBash()) {
            throw new BadInputException("job has terminated");
        }
        String place = JobReports.whereabouts(job, shell);
        shell.context.stdout().println(job.source() + (place.isEmpty() ? "" : "\t" + place));
        if (shell.controlsJobs() && job.group() != 0 && !job.hasEnded()) {
            job.stages().forEach(shell.context.children()::adopt);
            shell.replaceTop(JobFrame.inForeground(Jobs.put(job.changed(null, null), shell), shell));
            Jobs.signal(job, Signal.CONT, shell.context);
        } else {
            Jobs.signal(job, Signal.CONT, shell.context);
            shell.replaceTop(BuiltinFrame.of(
                    List.of("wait", Integer.toString(job.process().pid())), ImmutableMap.of(), false));
        }
        return Builtin.HANDED_OVER;
    }

    static int background(Interpreter shell, BuiltinFrame call) {
        if (!shell.controlsJobs() && shell.dialect().isBash()) {
            throw new BadInputException("no job control");
        }
        for (Job job : numbered(call, shell)) {
            String label = "[" + job.number() + "]";
            if (!shell.dialect().isBash()) {
                shell.context.stdout().println(label + " " + job.source());
            } else if (job.hasEnded()) {
                throw new BadInputException("job has terminated");
            } else if (job.isRunning()) {
                shell.complain("bg", "job " + job.number() + " already in background");
            } else {
                String place = JobReports.whereabouts(job, shell);
                shell.context
                        .stdout()
                        .println(
                                label + JobReports.mark(job, Jobs.ranked(shell)).strip() + " " + job.source() + " &"
                                        + (place.isEmpty() ? "" : "\t" + place));
                shell.state.lastBackgroundPid = job.process().pid();
            }
            if (job.isStopped()) {
                Jobs.promote(job.changed(null, null), shell);
                Jobs.signal(job, Signal.CONT, shell.context);
            }
        }
        return 0;
    }

    static int disown(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("a");
        for (Job job : options.has("a") ? Jobs.all(shell) : named(options.operands(), shell)) {
            Jobs.forget(job, shell);
            job.stages().forEach(shell.context.children()::disown);
        }
        return 0;
    }

    static String noSuchJob(String specification, Interpreter shell) {
        if (List.of("%", "%%", "%+").contains(specification)) {
            return shell.dialect().isBash() ? "current: no such job" : "No current job";
        }
        return shell.dialect().isDash() ? "No such job: " + specification : specification + ": no such job";
    }

    private static int statusOf(Job job, Interpreter shell) {
        if (job.isStopped() && shell.dialect().isBash()) {
            shell.complain("warning: wait_for_job: job " + job.number() + " is stopped");
        }
        return job.isStopped() ? requireNonNull(job.signal()).exitCode() : requireNonNull(job.exitCode());
    }

    private static int refuseWait(String operands, Interpreter shell) {
        if (operands.startsWith("%")) {
            shell.complain("wait", noSuchJob(operands, shell));
            return shell.dialect().isBash() ? NO_SUCH_JOB : 2;
        } else if (shell.dialect().isBash()) {
            shell.complain("wait", operands + ": no such child of this shell");
        }
        return NO_SUCH_JOB;
    }

    /** To {@code fg} and {@code bg}, bash takes a bare number for a job's. */
    private static List<Job> numbered(BuiltinFrame call, Interpreter shell) {
        Jobs.collect(shell);
        return named(
                call.options("").operands().stream()
                        .map(word -> shell.dialect().isBash()
                                        && Jobs.find(word, shell).isEmpty()
                                        && Jobs.find("%" + word, shell).isPresent()
                                ? "%" + word
                                : word)
                        .toList(),
                shell);
    }

    /** With no specification, the current job. */
    private static List<Job> named(List<String> specifications, Interpreter shell) {
        return (specifications.isEmpty() ? List.of("%%") : specifications)
                .stream()
                        .map(specification -> Jobs.find(specification, shell)
                                .orElseThrow(() -> new BadInputException(noSuchJob(specification, shell))))
                        .toList();
    }
}
