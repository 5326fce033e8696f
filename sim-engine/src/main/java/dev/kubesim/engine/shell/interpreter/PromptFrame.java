package dev.kubesim.engine.shell.interpreter;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.syntax.Parser;
import dev.kubesim.engine.shell.syntax.SyntaxException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Optional;

/** Reads commands from standard input: {@code curl | sh}, or a shell that one stays in. */
@JsonTypeName("prompt")
final class PromptFrame implements Frame {
    private String unfinished = "";
    private boolean hasPrompted;
    private int linesRun;

    @Override
    public void step(Interpreter shell) {
        if (shell.execution.isInteractive && !hasPrompted) {
            shell.context.stderr().print(unfinished.isEmpty() ? prompt(shell) : "> ");
            hasPrompted = true;
        }
        Input stdin = shell.context.stdin();
        Optional<String> line = stdin.readLine();
        if (line.isEmpty() && !stdin.isAtEnd()) {
            throw shell.suspend(Wait.input(0, Wait.Need.LINE));
        }
        hasPrompted = false;
        unfinished += line.orElse("");
        Text.checkLength(unfinished.length());
        if (line.isEmpty() && unfinished.isEmpty()) {
            shell.pop();
        } else if (line.isEmpty() || isWhole(shell)) {
            if (!unfinished.isBlank()) {
                shell.push(ScriptFrame.of(unfinished).startingAt(linesRun + 1));
            }
            linesRun += CharMatcher.is('\n').countIn(unfinished);
            unfinished = "";
        }
    }

    private boolean isWhole(Interpreter shell) {
        shell.context.spendOnBytes(unfinished.length());
        Parser parser = shell.parser(unfinished, 0, 1);
        try {
            parser.next();
            return !parser.hasUnterminatedDocument() && !unfinished.endsWith("\\\n");
        } catch (SyntaxException e) {
            return !e.isIncomplete();
        } catch (NotSimulatedException e) {
            return true;
        }
    }

    private static String prompt(Interpreter shell) {
        Context context = shell.context;
        String place = Prompts.abbreviate(shell.state.directory, shell.state.variables.value("HOME", ""));
        String mark = context.user().isRoot() ? "#" : "$";
        String usual = FilePaths.name(shell.state.name).equals("bash")
                ? Accounts.of(context.files()).userName(context.user().uid()) + "@" + context.hostname() + ":" + place
                        + mark + " "
                : (shell.dialect().isDash() ? "" : place + " ") + mark + " ";
        return shell.state.variables.value("PS1", usual);
    }
}
