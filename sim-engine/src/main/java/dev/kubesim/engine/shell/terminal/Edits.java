package dev.kubesim.engine.shell.terminal;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.Channel;
import dev.kubesim.engine.shell.process.EditRequest;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotFoundException;
import java.util.List;
import java.util.Optional;

/** The texts that scripts have handed to a frontend's editor. Each goes by the id of the command that ended with it. */
public final class Edits {
    private static final int MAX_PENDING = 8;

    private final Runs runs;
    private final OutputRouter router;
    private final Processes processes;

    Edits(Runs runs, OutputRouter router, Processes processes) {
        this.runs = runs;
        this.router = router;
        this.processes = processes;
    }

    /** Gives the edited text to the program that asked for it, and returns the id under which its script goes on. */
    public long finish(long editId, String text) {
        Run run = editing(editId);
        processes.editors().finish(requireNonNull(run.editor), requireShort(text));
        runs.attach(run);
        return run.id;
    }

    /** The same, with nothing more to write. */
    public long quit(long editId, int exitCode) {
        Run run = editing(editId);
        processes.editors().quit(requireNonNull(run.editor), exitCode);
        runs.attach(run);
        return run.id;
    }

    /** @param fileName empty for the edit's own */
    public void save(long editId, String fileName, String text) {
        processes.editors().save(requireNonNull(editing(editId).editor), fileName, requireShort(text));
    }

    public Bytes readBeside(long editId, String path) {
        return processes.editors().readBeside(requireNonNull(editing(editId).editor), path);
    }

    /** As it was last saved. */
    public Optional<EditRequest> pending(long editId) {
        return runs.withId(editId).map(run -> run.editor).flatMap(processes.editors()::pending);
    }

    void open(Run.Tag tag, ProcessId process, EditRequest edit) {
        Run run = runs.of(tag).orElse(null);
        if (run != null && run.isAttached()) {
            // A screen's edit is somebody's draft, and each screen has only one.
            List<Run> editing = runs.all()
                    .filter(other -> !other.isAttached() && !other.tag.isTyped())
                    .toList();
            editing.stream()
                    .limit(tag.isTyped() ? 0 : Math.max(0, editing.size() + 1 - MAX_PENDING))
                    .forEach(oldest -> runs.kill(oldest, 1));
            runs.detach(run, process, edit);
        } else if (run == null || !process.equals(run.editor)) {
            router.route(
                    tag, Channel.STDERR, Bytes.utf8("kubesim: only a command in the foreground can open the editor\n"));
            processes.signal(process, Signal.KILL);
        }
    }

    private Run editing(long editId) {
        return runs.withId(editId)
                .filter(run -> !run.isAttached())
                .orElseThrow(() -> new NotFoundException("there is no pending edit " + editId));
    }

    private static String requireShort(String text) {
        if (text.length() > Volumes.MAX_FILE_BYTES) {
            throw new FileException("the edited text", FileException.Reason.TOO_LARGE);
        }
        return text;
    }
}
