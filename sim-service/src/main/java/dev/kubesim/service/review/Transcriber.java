package dev.kubesim.service.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.replay.RecordingPlayer;
import dev.kubesim.service.replay.Recording;
import dev.kubesim.service.replay.Recordings;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Gathers the steps of an attempt, each command with what it printed, while the attempt is replayed. */
final class Transcriber implements RecordingPlayer.Watcher {
    private static final int MAX_OUTPUT_BYTES = 32 << 10;
    private static final int MAX_BYTES_IN_ALL = 4 << 20;

    private static final class Printed {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        boolean isTruncated;
    }

    private final ToIntFunction<Simulation> scoreIn;
    private final List<AttemptStep> steps = new ArrayList<>();
    private final Map<Long, Printed> byCommand = new HashMap<>();

    /** A command's event names the step that started it. */
    private final Map<Long, Printed> byFirstStep = new HashMap<>();

    private int scored;
    private int bytesInAll;

    Transcriber(ToIntFunction<Simulation> scoreIn) {
        this.scoreIn = scoreIn;
    }

    List<AttemptStep> steps() {
        return List.copyOf(steps);
    }

    @Override
    public void paused(Simulation simulation) {
        for (; scored < steps.size(); scored++) {
            steps.set(scored, steps.get(scored).scoring(scoreIn.applyAsInt(simulation)));
        }
    }

    @Override
    public void applied(Input<?> input, Object result, RecordingPlayer.Position position) {
        if (input instanceof Input.StartCommand || input instanceof Input.StartPodExec) {
            Printed printed = new Printed();
            byCommand.put((Long) result, printed);
            byFirstStep.put(position.steps(), printed);
        } else if (input instanceof Input.FinishEdit edit) {
            carry(edit.editId(), (Long) result);
        } else if (input instanceof Input.QuitEdit edit) {
            carry(edit.editId(), (Long) result);
        } else if (input instanceof Input.WriteFile file) {
            Recording.Deed saved = new Recording.Deed(
                    EventType.COMMAND,
                    position.nowMillis(),
                    "(saved " + file.path() + ")",
                    file.actor().toJson());
            Printed content = new Printed();
            add(content, file.content());
            add(saved, position, content);
        }
    }

    /** A command goes on under a new id after its editor. */
    private void carry(String editId, long newId) {
        Optional.ofNullable(byCommand.remove(Long.valueOf(editId))).ifPresent(printed -> byCommand.put(newId, printed));
    }

    @Override
    public void saw(CommandUpdate update) {
        Printed printed = byCommand.get(update.commandId());
        if (printed != null && update instanceof CommandUpdate.Output output) {
            add(printed, output.bytes());
        } else if (update instanceof CommandUpdate.Exit exit && exit.edit() == null) {
            byCommand.remove(exit.commandId());
        }
    }

    private void add(Printed printed, Bytes more) {
        int room =
                Math.min(more.size(), Math.min(MAX_OUTPUT_BYTES - printed.bytes.size(), MAX_BYTES_IN_ALL - bytesInAll));
        printed.bytes.writeBytes(more.slice(0, room).toArray());
        printed.isTruncated |= room < more.size();
        bytesInAll += room;
    }

    @Override
    public void saw(Recording.Deed deed, RecordingPlayer.Position position) {
        long startedStep = deed.data().longInteger("startedStep", -1);
        List<AttemptStep> caused = startedStep < 0 ? List.of() : takeVerdictsAfter(startedStep, position);
        add(deed, position, byFirstStep.remove(startedStep));
        caused.forEach(step -> add(step.deed(), position, null));
    }

    /** A command is told when it ends, which is after the points that it has won. A reader expects it before them. */
    private List<AttemptStep> takeVerdictsAfter(long startedStep, RecordingPlayer.Position end) {
        int first = steps.size();
        while (first > 0 && isVerdictAfter(steps.get(first - 1), startedStep, end.stretch())) {
            first--;
        }
        List<AttemptStep> tail = steps.subList(first, steps.size());
        List<AttemptStep> verdicts = List.copyOf(tail);
        tail.clear();
        scored = Math.min(scored, first);
        return verdicts;
    }

    private static boolean isVerdictAfter(AttemptStep step, long startedStep, int stretch) {
        RecordingPlayer.Position position = step.position();
        return step.deed().type() == EventType.SCENARIO
                && !step.deed().data().string("kind").equals("message")
                && position != null
                && position.stretch() == stretch
                && position.steps() >= startedStep;
    }

    private void add(Recording.Deed deed, RecordingPlayer.Position position, @Nullable Printed printed) {
        if (steps.size() < Recordings.MAX_DEEDS) {
            steps.add(
                    printed == null
                            ? new AttemptStep(deed, position, null, false, null)
                            : new AttemptStep(deed, position, printed.bytes.toString(UTF_8), printed.isTruncated, null));
        }
    }
}
