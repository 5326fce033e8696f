package dev.kubesim.engine.shell.utility.sed;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs a script's cycles. A script that looks ahead is given its whole input first, so no cycle ever has to wait. */
final class Editor {
    private static final int END_CYCLE = -1;
    private static final int DELETE = -2;

    /** What lasts from one cycle to the next. */
    @Stored("sed")
    static final class Memory extends Reading {
        String hold = "";
        long line;
        boolean owesNewline;

        @Nullable
        Integer exitCode;

        /** For each instruction whose range is active, the line on which it began. */
        final SortedMap<Integer, Long> ranges = new TreeMap<>();

        /** The new content of the file being edited in place. */
        final List<String> edited = new ArrayList<>();
    }

    private final List<Instruction> script;
    private final Memory memory;
    private final Context context;
    private final Options options;
    private final boolean isLastFile;
    private final StringBuilder appended = new StringBuilder();
    private String space = "";
    private boolean hadNewline;
    private boolean hasReplaced;
    private @Nullable Regex lastPattern;

    Editor(List<Instruction> script, Memory memory, Context context, Options options, boolean isLastFile) {
        this.script = script;
        this.memory = memory;
        this.context = context;
        this.options = options;
        this.isLastFile = isLastFile;
    }

    static boolean looksAhead(List<Instruction> script) {
        return script.stream()
                .anyMatch(instruction -> instruction.letter == 'n'
                        || instruction.letter == 'N'
                        || instruction.first instanceof Instruction.Last
                        || instruction.last instanceof Instruction.Last);
    }

    void cycle(String line) {
        space = accept(line);
        hasReplaced = false;
        int next = 0;
        while (next >= 0 && next < script.size()) {
            context.spendOnBytes(16 + space.length() / 8);
            Instruction instruction = script.get(next);
            context.charge(20 + (space.length() + memory.hold.length() + instruction.text.length()) / 4);
            boolean applies = selects(instruction, next) != instruction.isNegated;
            next = applies ? execute(instruction, next) : instruction.letter == '{' ? instruction.number : next + 1;
            Text.checkLength((long) space.length() + memory.hold.length() + appended.length());
        }
        endCycle(next != DELETE);
    }

    private String accept(String line) {
        memory.line++;
        hadNewline = line.endsWith("\n");
        return hadNewline ? line.substring(0, line.length() - 1) : line;
    }

    private void endCycle(boolean prints) {
        if (prints && !options.has("n")) {
            printSpace();
        }
        if (!appended.isEmpty()) {
            write(appended.toString());
            appended.setLength(0);
        }
    }

    /** Returns where to go on. */
    private int execute(Instruction instruction, int index) {
        switch (instruction.letter) {
            case 'a' -> appended.append(instruction.text).append('\n');
            case 'i' -> write(instruction.text + "\n");
            case 'r' ->
                appended.append(
                        context.files().exists(instruction.text) ? Utility.readText(context, instruction.text) : "");
            case 'w' -> context.files().append(instruction.text, Text.encode(space + "\n", context));
            case 'g' -> space = memory.hold;
            case 'G' -> space += "\n" + memory.hold;
            case 'h' -> memory.hold = space;
            case 'H' -> memory.hold += "\n" + space;
            case 'x' -> {
                String held = memory.hold;
                memory.hold = space;
                space = held;
            }
            case 'z' -> space = "";
            case 'p' -> printSpace();
            case 'P' -> write(space.substring(0, (space + "\n").indexOf('\n')) + "\n");
            case '=' -> write(memory.line + "\n");
            case 's' -> substitute(instruction);
            case 'y' -> transliterate(instruction);
            default -> {
                return steer(instruction, index);
            }
        }
        return index + 1;
    }

    private int steer(Instruction instruction, int index) {
        return switch (instruction.letter) {
            case 'b' -> instruction.number;
            case 't', 'T' -> {
                boolean jumps = hasReplaced == (instruction.letter == 't');
                hasReplaced = false;
                yield jumps ? instruction.number : index + 1;
            }
            case 'c' -> {
                write(instruction.isNegated || !memory.ranges.containsKey(index) ? instruction.text + "\n" : "");
                yield DELETE;
            }
            case 'd' -> DELETE;
            case 'D' -> {
                int newline = space.indexOf('\n');
                space = space.substring(newline + 1);
                yield newline < 0 ? DELETE : 0;
            }
            case 'n', 'N' -> readAnother(instruction.letter == 'N') ? index + 1 : END_CYCLE;
            case 'q', 'Q' -> {
                memory.exitCode = instruction.number;
                yield instruction.letter == 'q' ? END_CYCLE : DELETE;
            }
            default -> index + 1;
        };
    }

    private boolean readAnother(boolean appends) {
        Optional<String> line = memory.input(context).readLine();
        if (line.isPresent()) {
            endCycle(!appends);
            space = (appends ? space + "\n" : "") + accept(line.get());
        }
        return line.isPresent();
    }

    private void substitute(Instruction instruction) {
        boolean hadReplaced = hasReplaced;
        hasReplaced = false;
        space = pattern(instruction.pattern)
                .replace(
                        space,
                        count -> instruction.isGlobal ? count >= instruction.number : count == instruction.number,
                        match -> {
                            hasReplaced = true;
                            return Replacement.of(instruction.text, match, context);
                        });
        if (hasReplaced && instruction.prints) {
            printSpace();
        }
        hasReplaced |= hadReplaced;
    }

    private void transliterate(Instruction instruction) {
        context.charge(space.length() * (20L + instruction.text.length()) + 10L * instruction.targets.length());
        int[] targets = instruction.targets.codePoints().toArray();
        StringBuilder out = new StringBuilder();
        space.codePoints().forEach(c -> {
            int index = instruction.text.indexOf(c);
            out.appendCodePoint(index < 0 ? c : targets[instruction.text.codePointCount(0, index)]);
        });
        space = out.toString();
    }

    private boolean selects(Instruction instruction, int index) {
        if (instruction.first == null || instruction.last == null) {
            return instruction.first == null || matches(instruction.first);
        }
        boolean startsBeforeInput = memory.line == 1 && instruction.first.equals(new Instruction.Line(0, 0));
        boolean wasActive = startsBeforeInput || memory.ranges.containsKey(index);
        if (!wasActive && !matches(instruction.first)) {
            return false;
        }
        long start = memory.ranges.computeIfAbsent(index, unused -> memory.line);
        boolean ends;
        if (instruction.last instanceof Instruction.Line line) {
            ends = memory.line >= line.number();
        } else if (instruction.last instanceof Instruction.Following following) {
            ends = memory.line - start >= following.count();
        } else {
            ends = (wasActive || instruction.last instanceof Instruction.Last) && matches(instruction.last);
        }
        if (ends) {
            memory.ranges.remove(index);
        }
        return true;
    }

    private boolean matches(Instruction.Address address) {
        if (address instanceof Instruction.Line line) {
            return line.stride() == 0
                    ? memory.line == line.number()
                    : memory.line >= line.number() && (memory.line - line.number()) % line.stride() == 0;
        } else if (address instanceof Instruction.Matching matching) {
            return pattern(matching.pattern()).isFoundIn(space);
        }
        return isLastFile && memory.input(context).isAtEnd();
    }

    private Regex pattern(@Nullable Regex given) {
        lastPattern = given == null ? lastPattern : given;
        if (lastPattern == null) {
            throw new BadInputException("no previous regular expression");
        }
        return lastPattern;
    }

    private void printSpace() {
        write(hadNewline ? space + "\n" : space);
        memory.owesNewline = !hadNewline;
    }

    private void write(String text) {
        String whole = memory.owesNewline ? "\n" + text : text;
        memory.owesNewline = false;
        if (options.has("i")) {
            context.spendOnBytes(16L * whole.length());
            memory.edited.add(whole);
        } else {
            context.stdout().print(whole);
        }
    }
}
