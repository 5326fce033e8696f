package dev.kubesim.service.hosting;

import dev.kubesim.engine.Input;

/**
 * Applies an input that starts a command, and answers the first page of its output.
 *
 * @param atOnce whether to answer before there is any, so that the caller learns the command's id
 */
public record StartCommand(Input<Long> input, boolean atOnce) implements Call<CommandLogs.Page> {
    @Override
    public Answer<CommandLogs.Page> serve(Lab lab) {
        long id = lab.apply(input);
        lab.commands().open(id);
        Answer<CommandLogs.Page> output = new AwaitOutput(id, 0).serve(lab);
        return overdue -> output.poll(overdue || atOnce);
    }
}
