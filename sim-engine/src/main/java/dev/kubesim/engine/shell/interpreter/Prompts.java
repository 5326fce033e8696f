package dev.kubesim.engine.shell.interpreter;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;

/** A shell's {@code PS1} and {@code PS2}, expanded. */
public record Prompts(String primary, String continuation) {
    private static final String CONTINUATION = "> ";
    private static final int MAX_LENGTH = 2000;
    private static final CharMatcher OCTAL = CharMatcher.inRange('0', '7');
    private static final CharMatcher SPECIAL = CharMatcher.anyOf("$`\\");

    /** The directory, with a tilde for the home. */
    public static String abbreviate(String directory, String home) {
        return home.length() > 1 && FilePaths.isWithin(directory, home)
                ? "~" + directory.substring(home.length())
                : directory;
    }

    static void setDefaults(ShellState state, boolean isRoot) {
        state.variables.set("PS1", state.variables.value("PS1", usual(state, isRoot)));
        state.variables.set("PS2", state.variables.value("PS2", CONTINUATION));
    }

    private static String usual(ShellState state, boolean isRoot) {
        return state.dialect.choose(
                FilePaths.name(state.name).equals("bash") ? "\\u@\\h:\\w\\$ " : "\\s-\\v\\$ ",
                "\\w \\$ ",
                isRoot ? "# " : "$ ");
    }

    /** A command substitution suspends it. */
    static Prompts of(Interpreter shell) {
        return new Prompts(
                expand("PS1", usual(shell.state, shell.context.user().isRoot()), shell),
                expand("PS2", CONTINUATION, shell));
    }

    private static String expand(String variable, String ifUnset, Interpreter shell) {
        String written = Texts.truncate(shell.state.variables.value(variable, ifUnset), MAX_LENGTH, "");
        try {
            String decoded = shell.dialect().isDash() ? written : decode(written, shell);
            return Texts.truncate(
                    shell.expander().text(shell.parser(decoded, 0, 1).quoted()), MAX_LENGTH, "");
        } catch (BadInputException e) {
            // The user needs a prompt to mend it at.
            shell.complain(requireNonNull(e.getMessage()));
            return written;
        }
    }

    /** What an escape stands for is quoted, so that a directory's name is never run. */
    private static String decode(String prompt, Interpreter shell) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < prompt.length(); index++) {
            if (prompt.charAt(index) != '\\' || index + 1 == prompt.length()) {
                out.append(prompt.charAt(index));
                continue;
            }
            String escape = prompt.substring(index + 1, endOfEscape(prompt, index + 1));
            index += escape.length();
            meaning(escape, shell)
                    .chars()
                    .forEach(c ->
                            out.append(SPECIAL.matches((char) c) ? "\\" : "").append((char) c));
        }
        return out.toString();
    }

    private static int endOfEscape(String prompt, int start) {
        if (prompt.startsWith("D{", start) && prompt.indexOf('}', start) > 0) {
            return prompt.indexOf('}', start) + 1;
        }
        return start + 3 <= prompt.length() && OCTAL.matchesAllOf(prompt.substring(start, start + 3))
                ? start + 3
                : start + 1;
    }

    private static String meaning(String escape, Interpreter shell) {
        Context context = shell.context;
        String place = abbreviate(shell.state.directory, shell.state.variables.value("HOME", ""));
        if (escape.startsWith("D{")) {
            return time(escape.length() == 3 ? "%H:%M:%S" : escape.substring(2, escape.length() - 1), context);
        } else if (escape.length() == 3) {
            return Character.toString(Integer.parseInt(escape, 8));
        }
        return switch (escape) {
            case "[", "]" -> "";
            case "\\" -> "\\";
            case "$" -> context.user().isRoot() ? "#" : "$";
            case "!", "#" ->
                Integer.toString(shell.history().map(CommandHistory::nextNumber).orElse(1));
            case "a" -> "\007";
            case "e" -> "\033";
            case "n" -> "\n";
            case "r" -> "\r";
            case "u" -> Accounts.of(context.files()).userName(context.user().uid());
            case "h" -> Splitter.on('.').splitToList(context.hostname()).get(0);
            case "H" -> context.hostname();
            case "w" -> place;
            case "W" -> place.length() == 1 ? place : FilePaths.name(place);
            case "j" -> Integer.toString(shell.state.jobs.size());
            case "l" -> context.tty().map(tty -> FilePaths.name(tty.path())).orElse("tty");
            case "s" -> FilePaths.name(shell.state.name);
            case "v" -> "5.2";
            case "V" -> "5.2.0";
            case "d" -> time("%a %b %d", context);
            case "t" -> time("%H:%M:%S", context);
            case "T" -> time("%I:%M:%S", context);
            case "@" -> time("%I:%M %p", context);
            case "A" -> time("%H:%M", context);
            default -> "\\" + escape;
        };
    }

    private static String time(String format, Context context) {
        return Strftime.format(format, context.now(), context);
    }
}
