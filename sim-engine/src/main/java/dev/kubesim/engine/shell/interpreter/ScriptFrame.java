package dev.kubesim.engine.shell.interpreter;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.syntax.Command;
import dev.kubesim.engine.shell.syntax.Parser;
import dev.kubesim.engine.shell.syntax.SyntaxException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;
import java.util.Optional;

/** Reads and runs a script, one line of commands at a time. */
@JsonTypeName("script")
final class ScriptFrame implements Frame {
    /** It is asked before every command, so it must not read far. */
    private static final int MAX_TRAILING_BLANKS = 256;

    private String script = "";
    private int offset;
    private int line = 1;

    /** An empty {@code eval} succeeds, but an empty command line leaves the status alone. */
    private boolean isMain;

    static ScriptFrame main(String script) {
        ScriptFrame frame = of(script);
        frame.isMain = true;
        return frame;
    }

    /** A terminal reads a file as an editor on Windows may have saved it. A container's shell does not. */
    static String decode(Bytes file, Context context) {
        return context.isInTerminal() ? SavedText.decode(file) : file.text();
    }

    static ScriptFrame of(String script) {
        ScriptFrame frame = new ScriptFrame();
        frame.script = script;
        return frame;
    }

    ScriptFrame startingAt(int firstLine) {
        line = firstLine;
        return this;
    }

    @Override
    public void step(Interpreter shell) {
        Parser parser = shell.parser(script, offset, line);
        try {
            Optional<Command> command = parser.next();
            if (command.isEmpty()) {
                shell.pop();
                shell.state.status = offset == 0 && !isMain ? 0 : shell.state.status;
                return;
            }
            shell.context.spendOnBytes(8L * (script.length() - parser.remaining() - offset));
            offset = Math.max(offset + 1, script.length() - parser.remaining());
            line = parser.line();
            if (parser.hasUnterminatedDocument() && shell.dialect().isBash()) {
                shell.complain("warning: here-document delimited by end-of-file");
            }
            if (!shell.state.is(ShellOption.NOEXEC)) {
                shell.start(command.get());
            }
        } catch (SyntaxException e) {
            shell.execution.line = parser.line();
            if (isMain && shell.isBashWithArgument()) {
                int shown = parser.line() + (e.isIncomplete() && !script.endsWith("\n") ? 1 : 0);
                shell.say(shell.state.name + ": -c: line " + shown + ": " + e.getMessage());
                if (!e.isIncomplete()) {
                    String text = script.lines().skip(shown - 1).findFirst().orElse("");
                    shell.say(shell.state.name + ": -c: line " + shown + ": `" + text + "'");
                }
            } else {
                shell.complain(requireNonNull(e.getMessage()));
            }
            if (shell.dialect().isBash()) {
                shell.finish(2);
            } else {
                shell.abort(2);
            }
        }
    }

    @Override
    public boolean isSpent() {
        return script.length() - offset < MAX_TRAILING_BLANKS
                && CharMatcher.whitespace().negate().indexIn(script, Math.min(offset, script.length())) < 0;
    }
}
