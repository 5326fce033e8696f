package dev.kubesim.service.terminal;

import dev.kubesim.engine.cluster.Input;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.commandlog.CommandLogs;
import dev.kubesim.service.commandlog.Until;
import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.LiveSimulation;
import dev.kubesim.service.problem.Problem;

/** Applies an input that starts a command, and at once answers the first page of its output, which may be empty. */
public record StartCommand(Input<Long> input) implements Call<CommandLogs.Page> {
    private static final String NO_ROOM = "the simulation's other commands have too much output that has not been read";

    /** Whether the command was not started, and can be once the others' readers have caught up. */
    public static boolean lackedRoom(Throwable failure) {
        return failure instanceof Problem refusal && refusal.detail().equals(NO_ROOM);
    }

    @Override
    public Answer<CommandLogs.Page> serve(LiveSimulation lab) {
        if (!lab.commands().hasRoom()) {
            throw Problem.tooManyRequests(NO_ROOM);
        }
        long id = lab.apply(input);
        lab.commands().open(id, !(input instanceof Input.StartPodExec));
        return new AwaitOutput(id, 0, Lease.FREE_BYTES, Until.NOW).serve(lab);
    }
}
