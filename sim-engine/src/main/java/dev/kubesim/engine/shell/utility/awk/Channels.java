package dev.kubesim.engine.shell.utility.awk;

import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A program's files and commands.
 *
 * <p>Waiting for a command unwinds the interpreter, and the record is then done again from a copy of the variables. So
 * each effect is noted with its result, and is not repeated.
 */
final class Channels {
    /** What {@code getline} got: a status of 1, 0 at the end, or -1. */
    record Read(int status, String text) {}

    static final class Memory {
        final List<Read> effects = new ArrayList<>();
        final SortedMap<String, Deque<String>> unread = new TreeMap<>();
        final SortedMap<String, Integer> openFiles = new TreeMap<>();
        final SortedMap<String, List<String>> commandInputs = new TreeMap<>();

        @Nullable
        ProcessId child;
    }

    static final class AwaitingChild extends RuntimeException {
        AwaitingChild() {
            super(null, null, false, false);
        }
    }

    private final Memory memory;
    private final Context context;
    private final boolean notesEffects;
    private int nextEffect;

    Channels(Memory memory, Context context, boolean notesEffects) {
        this.memory = memory;
        this.context = context;
        this.notesEffects = notesEffects;
    }

    void forgetEffects() {
        memory.effects.clear();
        nextEffect = 0;
    }

    Read once(Supplier<Read> effect) {
        if (!notesEffects) {
            return effect.get();
        } else if (nextEffect == memory.effects.size()) {
            memory.effects.add(effect.get());
        }
        return memory.effects.get(nextEffect++);
    }

    void write(String text, String redirection, String target) {
        once(() -> {
            switch (redirection) {
                case "" -> context.stdout().print(text);
                case "|" ->
                    memory.commandInputs
                            .computeIfAbsent(target, unused -> new ArrayList<>())
                            .add(text);
                default ->
                    context.descriptors()
                            .output(memory.openFiles.computeIfAbsent(
                                    target,
                                    path -> context.descriptors().openForWriting(path, redirection.equals(">>"))))
                            .print(text);
            }
            return new Read(0, "");
        });
    }

    Read readFromFile(String path) {
        return once(() -> context.files().find(path).filter(Inode::isRegular).isEmpty()
                ? new Read(-1, "")
                : nextLine(path, () -> Utility.readText(context, path)));
    }

    Read readFromCommand(String command) {
        return once(() ->
                nextLine(command, () -> run(shell(command).capturingOutput()).text()));
    }

    int system(String command) {
        return once(() -> run(shell(command))).status();
    }

    int close(String name) {
        return once(() -> closeNow(name)).status();
    }

    /** A command that is printed to runs when it is closed, with all that was printed. */
    void closeAll() {
        while (!memory.commandInputs.isEmpty()) {
            closeNow(memory.commandInputs.firstKey());
        }
    }

    private Read closeNow(String name) {
        List<String> input = memory.commandInputs.getOrDefault(name, List.of());
        context.charge(20L * input.size());
        Text.checkLength(input.stream().mapToLong(String::length).sum());
        Read result = input.isEmpty()
                ? new Read(0, "")
                : run(shell(name).withInput(Text.encode(String.join("", input), context)));
        memory.commandInputs.remove(name);
        memory.unread.remove(name);
        Optional.ofNullable(memory.openFiles.remove(name)).ifPresent(context.descriptors()::close);
        return result;
    }

    private Read nextLine(String name, Supplier<String> content) {
        String line = memory.unread
                .computeIfAbsent(name, unused -> new ArrayDeque<>(Text.lines(content.get(), context)))
                .poll();
        return line == null ? new Read(0, "") : new Read(1, line);
    }

    private static Launch shell(String command) {
        return Launch.of("/bin/sh", "-c", command);
    }

    private Read run(Launch launch) {
        ProcessId child = memory.child == null ? context.children().spawn(launch) : memory.child;
        memory.child = child;
        if (context.children().isRunning(child)) {
            throw new AwaitingChild();
        }
        memory.child = null;
        String output = Text.decode(context.children().takeOutput(child), context);
        return new Read(context.children().takeExitCode(child).orElseThrow(), output);
    }
}
