package dev.kubesim.engine.shell.interpreter;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Wait;
import java.util.List;
import java.util.Optional;

/** A job that has the terminal. The shell waits until it ends or is stopped, and then takes the terminal back. */
@JsonTypeName("job")
record JobFrame(Job job) implements Frame {
    static JobFrame inForeground(Job job, Interpreter shell) {
        shell.tty().giveToGroup(job.group());
        return new JobFrame(job);
    }

    @Override
    public void step(Interpreter shell) {
        List<ProcessId> running = job.stages().stream()
                .filter(shell.context.children()::isRunning)
                .toList();
        Optional<Signal> stopper = Jobs.stopperOf(job, shell.context);
        if (running.isEmpty()) {
            end(shell);
        } else if (stopper.isPresent()) {
            stop(stopper.get(), shell);
        } else {
            throw shell.suspend(Wait.children(running));
        }
    }

    @Override
    public void leave(Interpreter shell) {
        shell.tty().takeBack();
    }

    private void end(Interpreter shell) {
        Context context = shell.context;
        boolean wasInterrupted = job.stages().stream()
                .anyMatch(stage -> context.children().killerOf(stage).equals(Optional.of(Signal.INT)));
        if (context.children().killerOf(job.process()).isPresent()) { // It had no chance to put the terminal back.
            shell.tty().setModes(true, true);
        }
        JobReports.tellDeath(job.process(), shell);
        Jobs.forget(job, shell);
        ChildrenFrame.finish(
                job.stages().stream()
                        .map(stage -> context.children().takeExitCode(stage).orElseThrow())
                        .toList(),
                shell);
        if (wasInterrupted && shell.dialect().isBash() && shell.execution.traps.containsKey("INT")) {
            shell.tell("");
        } else if (wasInterrupted) {
            // Ctrl-C went to the job alone, and the shell takes it as meant for itself too.
            context.signals().send(context.id(), Signal.INT);
        } else if (shell.dialect().isBash()) {
            JobReports.tellNews(shell);
        }
    }

    private void stop(Signal stopper, Interpreter shell) {
        Jobs.promote(job.changed(null, stopper), shell);
        shell.pop();
        if (shell.dialect().isBash()) {
            while (stopper == Signal.TSTP && shell.execution.frames.stream().anyMatch(Loop.class::isInstance)) {
                shell.pop();
            }

            JobReports.tellNews(shell);
        }
        shell.report(stopper.exitCode());
    }
}
