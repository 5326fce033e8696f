package dev.kubesim.service.tty;

import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.service.http.Problems;
import dev.kubesim.service.problem.Problem;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The text that a tab's command has handed to the client's editor, and what the client does with it. */
final class TabEditing {
    private static final int MAX_WAITING = 4;

    private final Tab tab;
    private final Deque<Errand> waiting = new ArrayDeque<>(0);
    private @Nullable Offer open;

    /** One edit, from its start to its end. After a restore the same id may be another's. */
    static final class Offer {
        private CommandUpdate.Edit edit;

        /** Keys that were typed as the editor was opening. The first viewer gets them. */
        private String typed = "";

        private Offer(CommandUpdate.Edit edit) {
            this.edit = edit;
        }
    }

    TabEditing(Tab tab) {
        this.tab = tab;
    }

    boolean isOpen() {
        return open != null;
    }

    boolean hasErrands() {
        return !waiting.isEmpty();
    }

    boolean step() {
        Errand next = waiting.poll();
        if (next != null) {
            tab.send(next);
        }
        return next != null;
    }

    void offer(CommandUpdate.Edit edit) {
        open = new Offer(edit);
        open.typed = Texts.truncate(tab.discipline.takeTypedAhead(), Discipline.SMALL_INPUT_CHARACTERS, "");
    }

    void close() {
        open = null;
    }

    /** @param pending what the lab says */
    void meet(Optional<CommandUpdate.Edit> pending) {
        if (open != null
                && pending.isPresent()
                && open.edit.id().equals(pending.get().id())) {
            open.edit = pending.get();
        } else {
            open = pending.map(Offer::new).orElse(null);
        }
    }

    /** @param fileName "" for the edit's own */
    void save(Viewer viewer, String id, String fileName, String content) {
        ask(viewer, id, lab -> {
            lab.apply(new Input.SaveEdit(tab.actor, id, fileName, content));
            Optional<CommandUpdate.Edit> saved = lab.screens().edit(tab.identity.shell());
            return () -> {
                meet(saved);
                viewer.replies.add(JsonObject.of("type", "saved", "id", id));
            };
        });
    }

    void readFile(Viewer viewer, String id, String fileName) {
        ask(viewer, id, lab -> {
            JsonObject file = JsonObject.of("type", "file", "id", id, "fileName", fileName)
                    .with("content", lab.screens().readBeside(id, fileName));
            return () -> {
                viewer.replies.removeIf(reply -> reply.has("content"));
                viewer.replies.add(file);
            };
        });
    }

    /** @param content null to write nothing */
    void finish(Viewer viewer, String id, @Nullable String content, int exitCode) {
        ask(
                viewer,
                id,
                finishing(
                        content == null
                                ? new Input.QuitEdit(tab.actor, id, exitCode)
                                : new Input.FinishEdit(tab.actor, id, content)));
    }

    /** For a client with no editor, whose user presses Ctrl-C. */
    void abandon() {
        if (open != null && waiting.isEmpty() && !tab.hasErrand()) {
            tab.discipline.dropTypedAhead();
            waiting.add(finishing(new Input.QuitEdit(tab.actor, open.edit.id(), 1)));
        }
    }

    void addNotes(Viewer viewer, List<JsonObject> notes) {
        Offer shown = viewer.shownEdit;
        viewer.shownEdit = open;
        if (shown != null && !shown.equals(open)) {
            notes.add(JsonObject.of("type", "edited", "id", shown.edit.id()));
        }
        if (open != null && !open.equals(shown)) {
            CommandUpdate.Edit edit = open.edit;
            notes.add(JsonObject.of("type", "edit", "id", edit.id(), "fileName", edit.fileName())
                    .with("content", edit.content())
                    .with("editor", edit.editor())
                    .with("arguments", edit.arguments())
                    .with("rc", edit.rc())
                    .with("isNew", edit.isNew())
                    .with("readOnly", edit.isReadOnly())
                    .withUnlessEmpty("typed", open.typed));
            open.typed = "";
        }
    }

    private static Errand finishing(Input<Long> input) {
        return lab -> {
            lab.apply(input);
            return Errand.NO_NEWS;
        };
    }

    /** A refusal is for the editor to show, and leaves the screen alone. */
    private void ask(Viewer viewer, String id, Errand errand) {
        if (open == null || !open.edit.id().equals(id)) {
            throw Problem.notFound("edit", id);
        } else if (waiting.size() == MAX_WAITING) {
            throw Problem.tooManyRequests("at most " + MAX_WAITING + " requests of an editor wait at once");
        }
        waiting.add(new Errand() {
            @Override
            public Runnable run(TerminalLink lab) {
                if (!lab.isEditing(tab, id)) {
                    throw Problem.notFound("edit", id);
                }
                return errand.run(lab);
            }

            @Override
            public boolean takesRefusal(Throwable failure) {
                return viewer.replies.add(
                        Notes.error(Problems.of(failure), false).with("id", id));
            }
        });
    }
}
