package dev.kubesim.engine.shell.utility.sed;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.CharacterClasses;
import dev.kubesim.engine.shell.text.Escapes;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a sed script into a flat list of instructions. */
final class ScriptParser {
    private final String script;
    private final Regex.Dialect dialect;
    private final Context context;
    private final List<Instruction> instructions = new ArrayList<>();
    private final Deque<Instruction> openBlocks = new ArrayDeque<>();
    private final Map<String, Integer> labels = new TreeMap<>();
    private int position;

    ScriptParser(String script, Regex.Dialect dialect, Context context) {
        this.script = script;
        this.dialect = dialect;
        this.context = context;
    }

    List<Instruction> parse() {
        context.charge(100L * script.length());
        for (skip(" \t\n;"); position < script.length(); skip(" \t\n;")) {
            instructions.add(instruction());
        }
        if (!openBlocks.isEmpty()) {
            throw error("unmatched `{'");
        }
        for (Instruction branch : instructions) {
            if ("btT".indexOf(branch.letter) >= 0) {
                Integer target = branch.text.isEmpty() ? Integer.valueOf(instructions.size()) : labels.get(branch.text);
                if (target == null) {
                    throw new BadInputException("can't find label for jump to `" + branch.text + "'");
                }
                branch.number = target;
            }
        }
        return instructions;
    }

    private Instruction instruction() {
        Instruction instruction = new Instruction();
        instruction.first = address();
        if (instruction.first != null && take(',')) {
            skip(" ");
            instruction.last = take('+')
                    ? new Instruction.Following(number())
                    : Optional.ofNullable(address()).orElseThrow(() -> error("unexpected `,'"));
        }
        skip(" \t");
        instruction.isNegated = take('!');
        skip(" \t");
        if (position == script.length()) {
            throw error("missing command");
        }
        instruction.letter = script.charAt(position++);
        arguments(instruction);
        skip(" \t");
        if (instruction.letter != '{' && ";\n}#".indexOf(peek()) < 0) {
            throw error("extra characters after command");
        }
        return instruction;
    }

    private void arguments(Instruction instruction) {
        switch (instruction.letter) {
            case '{' -> openBlocks.push(instruction);
            case '}' ->
                Optional.ofNullable(openBlocks.poll()).orElseThrow(() -> error("unexpected `}'")).number =
                        instructions.size();
            case ':' -> labels.put(until(";\n").strip(), instructions.size());
            case 'b', 't', 'T' -> instruction.text = until(";\n}").strip();
            case '#', 'r', 'w' -> instruction.text = until("\n").strip();
            case 'a', 'i', 'c' -> instruction.text = text();
            case 'q', 'Q' -> {
                skip(" ");
                instruction.number = (int) number();
            }
            case 's' -> substitution(instruction);
            case 'y' -> {
                char delimiter = next("unterminated `y' command");
                instruction.text = Escapes.FORMAT
                        .apply(delimited(delimiter, false, "unterminated `y' command"))
                        .text();
                instruction.targets = Escapes.FORMAT
                        .apply(delimited(delimiter, false, "unterminated `y' command"))
                        .text();
                if (Texts.length(instruction.text) != Texts.length(instruction.targets)) {
                    throw error("strings for `y' command are different lengths");
                }
            }
            case 'd', 'D', 'g', 'G', 'h', 'H', 'n', 'N', 'p', 'P', 'x', 'z', '=' -> {}
            default -> throw error("unknown command: `" + instruction.letter + "'");
        }
    }

    private void substitution(Instruction instruction) {
        String unterminated = "unterminated `s' command";
        char delimiter = next(unterminated);
        String pattern = delimited(delimiter, true, unterminated);
        instruction.text = delimited(delimiter, false, unterminated);
        String flags = until(" \t;\n}");
        if (!CharMatcher.anyOf("gpiImM0123456789").matchesAllOf(flags)) {
            throw error("unknown option to `s'");
        }
        instruction.isGlobal = flags.contains("g");
        instruction.prints = flags.contains("p");
        instruction.number = (int)
                Numbers.integer(CharMatcher.inRange('0', '9').retainFrom(flags)).orElse(1);
        instruction.pattern = compile(pattern, Texts.lowerCase(flags));
    }

    private String text() {
        skip(" \t");
        if (take('\\')) {
            take('\n');
        } else if (peek() == '\n') {
            throw error("expected \\ after `a', `c' or `i'");
        }
        StringBuilder text = new StringBuilder();
        while (peek() != '\n') {
            char c = script.charAt(position++);
            boolean isEscape = c == '\\' && position < script.length();
            c = isEscape ? script.charAt(position++) : c;
            text.append(isEscape && c == 'n' ? '\n' : isEscape && c == 't' ? '\t' : c);
        }
        return text.toString();
    }

    private Instruction.@Nullable Address address() {
        if (Names.isDigit(peek())) {
            return new Instruction.Line(number(), take('~') ? number() : 0);
        } else if (take('$')) {
            return new Instruction.Last();
        } else if (peek() != '/' && !take('\\')) {
            return null;
        }
        String pattern = delimited(next("unterminated address regex"), true, "unterminated address regex");
        return new Instruction.Matching(compile(pattern, take('I') ? "i" : ""));
    }

    private @Nullable Regex compile(String pattern, String flags) {
        return pattern.isEmpty()
                ? null
                : Regex.compile(pattern, dialect, flags.contains("i"), flags.contains("m"), context);
    }

    private String delimited(char delimiter, boolean isPattern, String unterminated) {
        StringBuilder text = new StringBuilder();
        for (char c = next(unterminated); c != delimiter; c = next(unterminated)) {
            int bracketEnd =
                    isPattern && c == '[' ? CharacterClasses.endOfBracket(script, position - 1, false, context) : -1;
            int later = bracketEnd > 0 ? script.indexOf(delimiter, bracketEnd) : bracketEnd;
            context.charge(bracketEnd > 0 ? (later < 0 ? script.length() : later) - bracketEnd : 0);
            if (later > 0) {
                text.append(script, position - 1, bracketEnd + 1);
                position = bracketEnd + 1;
            } else if (c == '\\') {
                char escaped = next(unterminated);
                text.append(escaped == delimiter && escaped != '&' ? "" : "\\").append(escaped);
            } else if (c == '\n') {
                throw error(unterminated);
            } else {
                text.append(c);
            }
        }
        return text.toString();
    }

    private long number() {
        int start = position;
        skip("0123456789");
        return Numbers.integer(script.substring(start, position)).orElse(0);
    }

    private String until(String enders) {
        int start = position;
        while (enders.indexOf(peek()) < 0) {
            position++;
        }
        return script.substring(start, position);
    }

    private void skip(String skipped) {
        while (position < script.length() && skipped.indexOf(peek()) >= 0) {
            position++;
        }
    }

    /** The end of the script looks like the end of a line. */
    private char peek() {
        return position < script.length() ? script.charAt(position) : '\n';
    }

    private char next(String complaint) {
        if (position == script.length()) {
            throw error(complaint);
        }
        return script.charAt(position++);
    }

    private boolean take(char expected) {
        boolean found = position < script.length() && peek() == expected;
        position += found ? 1 : 0;
        return found;
    }

    private BadInputException error(String reason) {
        return new BadInputException("-e expression #1, char " + position + ": " + reason);
    }
}
