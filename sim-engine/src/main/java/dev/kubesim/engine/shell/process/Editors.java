package dev.kubesim.engine.shell.process;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The edits that processes wait for. */
public final class Editors {
    private final Processes processes;

    Editors(Processes processes) {
        this.processes = processes;
    }

    /** As it was last saved. */
    public Optional<EditRequest> pending(ProcessId id) {
        return Optional.ofNullable(processes.userlands().process(id)).map(process -> process.edit);
    }

    /** Gives the process the text, for it to write. */
    public void finish(ProcessId id, String text) {
        end(id, text, 0);
    }

    /** Nothing more is written. A program's own text goes back as it was last saved. */
    public void quit(ProcessId id, int exitCode) {
        end(
                id,
                pending(id)
                        .filter(edit -> edit.source() == EditRequest.Source.PROGRAM)
                        .map(EditRequest::content)
                        .orElse(null),
                exitCode);
    }

    /**
     * Writes the text as the editor's process, and leaves the edit open.
     *
     * @param fileName empty for the edit's own
     */
    public void save(ProcessId id, String fileName, String text) {
        EditRequest edit = pending(id).orElseThrow(Editors::ended);
        String name = fileName.isEmpty() ? edit.fileName() : fileName;
        boolean isOwn = edit.fileName().isEmpty() || name.equals(edit.fileName());
        if (name.isEmpty()) {
            throw new BadInputException("No file name");
        } else if (!isOwn || edit.source() != EditRequest.Source.PROGRAM) {
            processes.visit(id, context -> {
                context.files().write(name, Bytes.utf8(text));
                return name;
            });
        }
        if (isOwn) {
            ProcessState process = requireNonNull(processes.userlands().process(id));
            process.edit = edit.saved(name, text);
            processes.noteGrowth(process, 2L * text.length());
        }
    }

    /** A regular file, as the editor's process finds it. */
    public Bytes readBeside(ProcessId id, String path) {
        if (pending(id).isEmpty()) {
            throw ended();
        }
        return processes.visit(id, context -> {
            if (context.files().stat(path).type() == Inode.Type.DEVICE) {
                throw new BadInputException(path + " is not a file");
            }
            return context.files().read(path);
        });
    }

    /** Who hears of the process's edits: a tab's frontend, through any containers, or else a terminal's own caller. */
    Optional<Owner> frontendOf(ProcessState process) {
        if (process.tty != null) {
            return Optional.ofNullable(processes.ttys().get(process.tty).frontend);
        }
        return Optional.of(process.owner).filter(owner -> processes.userlands().isInteractive(process.id.userland()));
    }

    /** From the background, its job is stopped until it is brought forward. */
    void open(ProcessState process, EditRequest edit) {
        process.edit = process.edit == null ? edit : process.edit;
        if (process.tty != null && processes.ttys().isInBackground(process)) {
            processes.ttys().signalGroup(process.tty, process.group, Signal.TTOU);
        } else {
            frontendOf(process)
                    .ifPresent(owner -> processes
                            .listener(owner.listener())
                            .onEdit(owner.tag(), process.id, requireNonNull(process.edit)));
        }
    }

    private void end(ProcessId id, @Nullable String text, int exitCode) {
        ProcessState process = processes.userlands().process(id);
        if (process != null) {
            process.editOutcome =
                    new EditRequest.Outcome(process.edit == null ? "" : process.edit.fileName(), text, exitCode);
            process.edit = null;
            processes.wake(id);
        }
    }

    private static BadInputException ended() {
        return new BadInputException("the editor's process has ended");
    }
}
