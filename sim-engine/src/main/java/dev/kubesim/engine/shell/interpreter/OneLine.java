package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.shell.syntax.Parser;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** How bash remembers a command that was typed over several lines: on one, as far as that means the same. */
final class OneLine {
    /** Each line has all before it parsed again, so a longer command keeps its lines. */
    private static final int MAX_LINES = 40;

    private static final int MAX_LENGTH = 4000;
    private static final ImmutableSet<String> OPENERS =
            ImmutableSet.of("do", "then", "else", "elif", "if", "while", "until", "{");
    private static final CharMatcher OPERATOR = CharMatcher.anyOf(";&|(");

    private OneLine() {}

    static String of(String command, Interpreter shell) {
        List<String> lines = Splitter.on('\n').limit(MAX_LINES + 1).splitToList(command.stripTrailing());
        if (lines.size() > MAX_LINES || command.length() > MAX_LENGTH) {
            return command;
        }
        StringBuilder typed = new StringBuilder();
        StringBuilder joined = new StringBuilder();
        Parser.Ending before = Parser.Ending.WHOLE;
        for (String line : lines.subList(0, lines.size() - 1)) {
            Parser.Ending after = shell.parser(typed.append(line).append('\n').toString(), 0, 1)
                    .ending();
            if (after != Parser.Ending.IN_COMMAND
                    || before == Parser.Ending.IN_DOCUMENT
                    || (" " + line).contains(" #")) {
                joined.append(line).append('\n');
            } else if ((line.length()
                                    - CharMatcher.is('\\')
                                            .trimTrailingFrom(line)
                                            .length())
                            % 2
                    == 1) {
                joined.append(line, 0, line.length() - 1);
            } else if (!line.isBlank()) {
                joined.append(line).append(needsSemicolon(line.strip()) ? "; " : " ");
            }
            before = after;
        }
        String text = joined + lines.get(lines.size() - 1);
        // A semicolon cannot stand for every newline, as after a pattern of case.
        return lines.size() == 1 || parses(text, shell) ? text : command;
    }

    private static boolean parses(String text, Interpreter shell) {
        Parser parser = shell.parser(text, 0, 1);
        try {
            while (parser.next().isPresent()) { // Only an error matters.
            }
            return true;
        } catch (BadInputException e) {
            return false;
        }
    }

    private static boolean needsSemicolon(String line) {
        String last = line.substring(OPERATOR.lastIndexIn(line) + 1).strip();
        return !last.isEmpty() && !last.equals(")") && !last.matches("\\) *\\{|case .* in") && !OPENERS.contains(last);
    }
}
