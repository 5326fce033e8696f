package dev.kubesim.engine.shell.utility.awk;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.utility.Reading;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a program through BEGIN, its records and END, pausing between records and in loops when it must. */
final class AwkRun {
    enum Phase {
        BEGIN,
        RECORDS,
        END
    }

    @Stored("awk")
    static final class Memory extends Reading {
        String program = "";
        Globals globals = new Globals();
        final Channels.Memory channels = new Channels.Memory();
        Phase phase = Phase.BEGIN;

        /** Records that have been read but not yet done. Only a separator other than a newline makes several. */
        final Deque<String> records = new ArrayDeque<>();

        @Nullable
        String current;

        @Nullable
        Bookmark bookmark;
    }

    private final Memory memory;
    private final Context context;
    private final List<String> files;
    private final Code code;
    private final Channels channels;
    private final Evaluator awk;

    AwkRun(Memory memory, List<String> files, Context context) {
        this.memory = memory;
        this.files = files;
        this.context = context;
        context.spendOnBytes(4L * memory.program.length());
        code = new ProgramParser(memory.program, context).parse();
        channels = new Channels(memory.channels, context, code.runsCommands());
        awk = new Evaluator(code, memory.globals, context, channels, this::readAhead);
    }

    Step run() {
        if (code.readsAhead() && files.contains("-") && !context.stdin().isComplete()) {
            return Step.await(Wait.endOfInput(), memory);
        }
        if (memory.bookmark != null) {
            awk.resumeAt(memory.bookmark);
            memory.bookmark = null;
        }
        context.noteSetUp();
        while (true) {
            if (memory.phase == Phase.RECORDS && memory.current == null) {
                if (context.shouldYield()) {
                    return Step.proceed(memory);
                } else if (fill()) {
                    memory.current = memory.records.remove();
                } else if (memory.isFinished()) {
                    memory.phase = Phase.END;
                } else {
                    return separator().equals("\n") ? memory.awaitLine() : memory.awaitAll();
                }
            }
            Globals before = code.runsCommands() ? memory.globals.copy(context) : memory.globals;
            try {
                if (advance()) {
                    return Step.exit(!memory.hasFailed() ? memory.globals.exitCode : context.isApplet() ? 1 : 2);
                }
            } catch (Bookmark.Pause pause) {
                memory.bookmark = pause.bookmark;
                return Step.proceed(memory);
            } catch (Channels.AwaitingChild e) {
                memory.globals = before;
                return Step.await(Wait.child(requireNonNull(memory.channels.child)), memory);
            }
        }
    }

    /** Does BEGIN, one record or END. Returns whether that was all. */
    private boolean advance() {
        boolean exits = false;
        try {
            switch (memory.phase) {
                case BEGIN -> awk.executeAll(code.begin());
                case RECORDS -> awk.applyRules(requireNonNull(memory.current));
                case END -> awk.executeAll(code.end());
            }
        } catch (Evaluator.Jump jump) {
            exits = jump.exits;
        }
        if (memory.phase == Phase.END) {
            channels.closeAll();
            return true;
        }
        channels.forgetEffects();
        memory.current = null;
        memory.phase = exits || (code.rules().isEmpty() && code.end().isEmpty()) ? Phase.END : Phase.RECORDS;
        return false;
    }

    private Channels.Read readAhead() {
        return fill() ? new Channels.Read(1, memory.records.remove()) : new Channels.Read(0, "");
    }

    /** Returns whether there is a record. */
    private boolean fill() {
        while (memory.records.isEmpty() && memory.nextFile(context, files)) {
            if (memory.isFresh()) {
                awk.set("FILENAME", Value.of(files.get(memory.fileIndex())));
                awk.set("FNR", Value.of(0));
            }
            Input input = memory.input(context);
            if (separator().equals("\n")) {
                input.readLine().ifPresent(line -> memory.records.addAll(Text.lines(line, context)));
            } else if (input.isComplete()) {
                memory.records.addAll(split(Text.decode(input.read(), context)));
            }
            if (memory.records.isEmpty() && !memory.closeIfAtEnd(context)) {
                return false;
            }
        }
        return !memory.records.isEmpty();
    }

    /** An empty separator makes each paragraph a record. */
    private List<String> split(String text) {
        String separator = separator();
        List<String> records = separator.isEmpty()
                ? awk.regex("\n\n+").split(CharMatcher.is('\n').trimFrom(text))
                : awk.record().split(text, separator.equals(" ") ? "[ ]" : separator);
        return !records.isEmpty() && records.get(records.size() - 1).isEmpty()
                ? records.subList(0, records.size() - 1)
                : records;
    }

    private String separator() {
        return awk.get("RS").string(context);
    }
}
