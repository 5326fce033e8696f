package dev.kubesim.engine.shell.interpreter;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;

/** A whole command that a person has typed. It goes through the history on its way to being run. */
@JsonTypeName("entered")
record Entered(String text, int firstLine) implements Frame {
    @Override
    public void step(Interpreter shell) {
        shell.pop();
        if (!text.isBlank() || !shell.dialect().isBash()) {
            shell.state.linesWarned = Math.max(0, shell.state.linesWarned - 1);
        }
        if (text.isBlank()) {
            return;
        }
        CommandHistory history = shell.history().orElseGet(CommandHistory::new);
        HistoryExpansion.Result result;
        try {
            result = shell.dialect().isBash() && shell.state.is(ShellOption.HISTEXPAND)
                    ? new HistoryExpansion(history, shell).of(text)
                    : new HistoryExpansion.Result(text, true);
        } catch (NotSimulatedException e) {
            throw e;
        } catch (BadInputException e) {
            // bash leaves the status as it was.
            shell.complain(requireNonNull(e.getMessage()));
            return;
        }
        if (!result.text().equals(text) || !result.runs()) {
            shell.say(CharMatcher.is('\n').trimTrailingFrom(result.text()));
        }
        history.remember(
                shell.dialect().isBash() ? OneLine.of(result.text(), shell) : result.text(),
                shell.dialect().isBash() ? shell.state.variables.value("HISTCONTROL", "") : "ignoredups");
        if (result.runs()) {
            shell.push(ScriptFrame.main(result.text()).startingAt(firstLine));
        }
    }
}
