package dev.kubesim.service.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.service.replay.Recording;
import dev.kubesim.service.replay.RecordingPlayer;
import dev.kubesim.service.replay.Recordings;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the steps of an attempt while it is replayed. A command stands where it began, with what it printed, so whatever it
 * has won comes after it.
 */
final class Transcriber implements RecordingPlayer.Watcher {
    private static final int MAX_OUTPUT_BYTES = 32 << 10;
    private static final int MAX_BYTES_IN_ALL = 4 << 20;
    private static final int MAX_UNFINISHED_SCRIPT = 1000;

    /** A step that may still change. */
    private static final class Draft {
        Recording.Deed deed;
        RecordingPlayer.Position position;

        @Nullable
        ByteArrayOutputStream printed;

        boolean isTruncated;

        @Nullable
        Integer score;

        Draft(Recording.Deed deed, RecordingPlayer.Position position) {
            this.deed = deed;
            this.position = position;
        }

        boolean isVerdict() {
            return deed.type() == EventType.SCENARIO
                    && !deed.data().string("kind").equals("message");
        }
    }

    private final ToIntFunction<Simulation> scoreIn;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<Long, Draft> byCommand = new HashMap<>();

    /** A command's event names the step that started it. */
    private final Map<Long, Draft> byFirstStep = new HashMap<>();

    private int scored;
    private int bytesInAll;

    Transcriber(ToIntFunction<Simulation> scoreIn) {
        this.scoreIn = scoreIn;
    }

    List<AttemptStep> steps() {
        return drafts.stream()
                .map(draft -> new AttemptStep(
                        draft.deed,
                        draft.position,
                        draft.printed == null ? null : draft.printed.toString(UTF_8),
                        draft.isTruncated,
                        draft.score))
                .toList();
    }

    @Override
    public void paused(Simulation simulation) {
        for (; scored < drafts.size(); scored++) {
            drafts.get(scored).score = scoreIn.applyAsInt(simulation);
        }
    }

    @Override
    public void applied(Input<?> input, Object result, RecordingPlayer.Position position) {
        JsonObject actor = input.actor().toJson();
        if (input instanceof Input.StartCommand command && !command.script().isBlank()) {
            begin((Long) result, command.script(), actor.with("terminal", command.terminal()), position);
        } else if (input instanceof Input.StartPodExec exec) {
            begin((Long) result, exec.request().method() + " " + exec.request().path(), actor, position);
        } else if (input instanceof Input.FinishEdit edit) {
            carry(edit.editId(), (Long) result);
        } else if (input instanceof Input.QuitEdit edit) {
            carry(edit.editId(), (Long) result);
        } else if (input instanceof Input.WriteFile file) {
            print(add(commandOf("(saved " + file.path() + ")", actor, position), position), file.content());
        }
    }

    /** One that a restore cuts short, or that is still running, keeps this deed. */
    private void begin(long id, String script, JsonObject data, RecordingPlayer.Position position) {
        Draft draft = add(commandOf(Texts.truncate(script, MAX_UNFINISHED_SCRIPT, "..."), data, position), position);
        print(draft, Bytes.EMPTY);
        byCommand.put(id, draft);
        byFirstStep.put(position.steps(), draft);
    }

    private static Recording.Deed commandOf(String text, JsonObject data, RecordingPlayer.Position position) {
        return new Recording.Deed(EventType.COMMAND, position.nowMillis(), text, data);
    }

    /** A command goes on under a new id after its editor. */
    private void carry(String editId, long newId) {
        Optional.ofNullable(byCommand.remove(Long.valueOf(editId))).ifPresent(draft -> byCommand.put(newId, draft));
    }

    @Override
    public void saw(CommandUpdate update) {
        Draft draft = byCommand.get(update.commandId());
        if (draft != null && update instanceof CommandUpdate.Output output) {
            print(draft, output.bytes());
        } else if (update instanceof CommandUpdate.Exit exit && exit.edit() == null) {
            byCommand.remove(exit.commandId());
        }
    }

    private void print(Draft draft, Bytes more) {
        ByteArrayOutputStream printed = requireNonNullElseGet(draft.printed, ByteArrayOutputStream::new);
        int room = Math.min(more.size(), Math.min(MAX_OUTPUT_BYTES - printed.size(), MAX_BYTES_IN_ALL - bytesInAll));
        printed.writeBytes(more.slice(0, room).toArray());
        draft.printed = printed;
        draft.isTruncated |= room < more.size();
        bytesInAll += room;
    }

    @Override
    public void saw(Recording.Deed deed, RecordingPlayer.Position position) {
        Draft command = byFirstStep.remove(deed.data().longInteger("startedStep", -1));
        if (command == null) {
            add(deed, position);
            return;
        }
        command.deed = deed;
        // Its cluster is the one at its end, unless something else has happened meanwhile, which has its own.
        int index = drafts.lastIndexOf(command);
        if (index >= 0 && drafts.subList(index + 1, drafts.size()).stream().allMatch(Draft::isVerdict)) {
            drafts.subList(index, drafts.size()).forEach(draft -> draft.position = position);
            scored = Math.min(scored, index);
        }
    }

    @CanIgnoreReturnValue
    private Draft add(Recording.Deed deed, RecordingPlayer.Position position) {
        Draft draft = new Draft(deed, position);
        if (drafts.size() < Recordings.MAX_DEEDS) {
            drafts.add(draft);
        }
        return draft;
    }
}
