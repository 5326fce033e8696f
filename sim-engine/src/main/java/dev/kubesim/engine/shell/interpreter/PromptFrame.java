package dev.kubesim.engine.shell.interpreter;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import java.util.Optional;

/** Reads commands from standard input: {@code curl | sh}, or a shell that one stays in. */
@JsonTypeName("prompt")
final class PromptFrame implements Frame {
    private String unfinished = "";
    /** Whether the prompts have been expanded since the last command. */
    private boolean isPrepared;

    private boolean hasPrompted;
    private int linesRun;

    @Override
    public void step(Interpreter shell) {
        if (shell.execution.isInteractive && !hasPrompted && !isPrepared) {
            isPrepared = true;
            shell.push(Prompting.START);
            return;
        } else if (shell.execution.isInteractive && !hasPrompted) {
            shell.context.stderr().print(prompt(shell));
            hasPrompted = true;
        }
        Input stdin = shell.context.stdin();
        String lines = read(stdin, shell);
        if (lines.isEmpty() && !stdin.isAtEnd()) {
            throw shell.suspend(Wait.typing(
                    0,
                    shell.execution.isInteractive
                            ? Reading.prompt(
                                    shell.dialect().choose("bash", "ash", "dash"), prompt(shell), !unfinished.isEmpty())
                            : Reading.LINES));
        }
        shell.context.tty().ifPresent(ControllingTty::passEndOfInput);
        hasPrompted = false;
        unfinished += lines;
        Text.checkLength(unfinished.length());
        if (unfinished.isEmpty()) {
            leaveShell(shell);
        } else if (lines.isEmpty() || isWhole(shell)) {
            if (shell.controlsJobs()) {
                shell.push(new Entered(unfinished, linesRun + 1));
            } else if (!unfinished.isBlank()) {
                shell.push(ScriptFrame.of(unfinished).startingAt(linesRun + 1));
            }

            startOver();
        }
    }

    /** Forgets what has been typed of a command. */
    void startOver() {
        linesRun += CharMatcher.is('\n').countIn(unfinished);
        unfinished = "";
        isPrepared = false;
        hasPrompted = false;
    }

    /** Readline hands bash all the lines of a paste at once. */
    private static String read(Input stdin, Interpreter shell) {
        StringBuilder lines = new StringBuilder();
        for (Optional<String> line = stdin.readLine(); line.isPresent(); line = stdin.readLine()) {
            lines.append(line.get());
            if (!shell.controlsJobs() || !shell.dialect().isBash()) {
                break;
            }
        }
        return lines.toString();
    }

    private void leaveShell(Interpreter shell) {
        if (JobControl.mayLeave(shell)) {
            if (shell.controlsJobs() && !shell.dialect().isBash()) {
                shell.say("");
            }
            shell.pop();
        } else {
            startOver();
        }
    }

    private boolean isWhole(Interpreter shell) {
        shell.context.spendOnBytes(unfinished.length());
        return unfinished.endsWith("\n") && shell.parser(unfinished, 0, 1).isWhole();
    }

    private String prompt(Interpreter shell) {
        return shell.state
                .prompts()
                .map(prompts -> unfinished.isEmpty() ? prompts.primary() : prompts.continuation())
                .orElse("");
    }
}
