package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of a command that paused in one of its {@link Stages}. */
@Stored("kubectl-stages")
public record Progress(List<Stage> stages, @Nullable Bytes stdin, List<String> warnings, boolean printedYaml) {
    static final class Stage {
        final List<Json> results = new ArrayList<>();
        final List<Json> errors = new ArrayList<>();
        int done;
        boolean isFinished;
    }
}
