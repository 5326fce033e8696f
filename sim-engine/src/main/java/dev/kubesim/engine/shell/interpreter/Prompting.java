package dev.kubesim.engine.shell.interpreter;

import com.fasterxml.jackson.annotation.JsonTypeName;

/**
 * What an interactive shell does between two lines: it tells of its jobs, runs {@code PROMPT_COMMAND} and expands its prompts.
 * It is the last that a terminal's line does.
 */
@JsonTypeName("prompting")
record Prompting(boolean isReady) implements Frame {
    static final Prompting START = new Prompting(false);

    @Override
    public void step(Interpreter shell) {
        if (isReady) {
            shell.state.prompts = Prompts.of(shell);
            shell.pop();
            return;
        }
        shell.replaceTop(new Prompting(true));
        JobReports.tellNews(shell);
        String command = shell.state.variables.value("PROMPT_COMMAND", "");
        if (shell.dialect().isBash() && !command.isEmpty()) {
            shell.push(new Flow.AfterTrap(shell.state.status));
            shell.push(ScriptFrame.of(command));
        }
    }
}
