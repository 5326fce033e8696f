package dev.kubesim.engine.golden;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * Plays a story on a lab, and hands over a snapshot after every step and the journal at the end. Every command of a
 * story checks its own result, and must end with 0.
 */
final class Recording {
    static final String JOURNAL = ".journal";
    static final String SNAPSHOT = ".snapshot";
    private static final long TIMEOUT_MILLIS = 3_600_000;

    private final String story;
    private final Simulation lab;
    private final BiConsumer<String, byte[]> files;
    private final List<String> journal = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private final Map<Long, String> transcripts = new TreeMap<>();
    private final Map<String, CommandUpdate.Edit> edits = new TreeMap<>();

    Recording(String story, Settings settings, BiConsumer<String, byte[]> files) {
        this.story = story;
        this.lab = Simulation.start(settings);
        this.files = files;
        offer();
    }

    static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource("golden/stories/" + name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonObject yaml(String text) {
        return YamlText.parse(text).asObject();
    }

    long now() {
        return lab.nowMillis();
    }

    <R> R apply(Input<R> input) {
        R answer = lab.apply(input);
        journal.add(now() + " " + input.encode().text());
        offer();
        return answer;
    }

    /** Starts a command, and leaves it running. */
    long start(String terminal, String script, boolean stdinStaysOpen) {
        long id = apply(new Input.StartCommand(
                Actor.student("kim"), terminal, script, Bytes.EMPTY, stdinStaysOpen, TIMEOUT_MILLIS));
        transcripts.put(id, script + "\n");
        return id;
    }

    /** Runs a script to its end. */
    void run(String script) {
        long id = start("default", "(set -e\n" + script + "\n)", false);
        while (lab.runningCommands().contains(id)) {
            runUntil(lab.nextDueMillis());
        }
    }

    void pass(double seconds) {
        runUntil(now() + Math.round(seconds * 1000));
    }

    /** The editor that is open on a file whose name starts so. */
    CommandUpdate.Edit edit(String prefix) {
        return edits.values().stream()
                .filter(edit -> edit.fileName().contains(prefix))
                .findFirst()
                .orElseThrow();
    }

    void finish() {
        lab.runningCommands().forEach(id -> failures.add("still running: " + transcripts.get(id)));
        checkState(failures.isEmpty(), "the story %s went wrong: %s", story, failures);
        files.accept(story + JOURNAL, (String.join("\n", journal) + "\n").getBytes(UTF_8));
    }

    private void runUntil(long millis) {
        for (boolean arrived = false; !arrived; ) {
            arrived = lab.runUntil(millis, 1);
            lab.drainEvents();
            offer();
            lab.drainOutput().forEach(this::note);
        }
    }

    private void note(CommandUpdate update) {
        if (update instanceof CommandUpdate.Output output) {
            transcripts.merge(output.commandId(), output.bytes().text(), String::concat);
        } else if (update instanceof CommandUpdate.Exit exit) {
            if (exit.exitCode() != 0) {
                failures.add("exit " + exit.exitCode() + ": " + transcripts.get(exit.commandId()));
            }
            if (exit.edit() != null) {
                edits.put(exit.edit().id(), exit.edit());
            }
        }
    }

    /** The name says how many of the journal's inputs it holds, and then its step. */
    private void offer() {
        files.accept(story + "-" + journal.size() + "-" + lab.steps() + SNAPSHOT, lab.snapshotBytes());
    }
}
