package dev.kubesim.engine.kubectl.command;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A text that is being edited: by the frontend, or by the command in KUBE_EDITOR or EDITOR, as scripts have it.
 *
 * @param process that command; null for the frontend
 */
public record Editor(
        String fileName, String content, @Nullable ProcessId process) {
    /** The frontend stands in for each of these. */
    private static final ImmutableSet<String> INTERACTIVE =
            ImmutableSet.of("", "vi", "vim", "nvim", "nano", "emacs", "code", "notepad");

    public static Editor open(Context context, String fileName, String content) {
        String command = context.environment()
                .getOrDefault("KUBE_EDITOR", context.environment().getOrDefault("EDITOR", ""))
                .strip();
        String program = Cut.at(' ', command).before();
        if (!INTERACTIVE.contains(program.substring(program.lastIndexOf('/') + 1))) {
            context.files().write(fileName, Bytes.utf8(content));
            return new Editor(
                    fileName, content, context.spawn(Launch.of(List.of("sh", "-c", command + " \"$0\"", fileName))));
        } else if (!context.canEdit()) {
            throw new BadInputException("unable to launch the editor \"vi\": only the terminal has one");
        }
        return new Editor(fileName, content, null);
    }

    /** What ends the edit. */
    public Wait end() {
        return process == null ? Wait.editor(fileName, content) : Wait.child(process);
    }

    /** The saved text, once; empty while the editor is open. */
    public Optional<String> takeText(Context context) {
        if (process == null) {
            return context.takeEditedText().map(text -> SavedText.decode(Bytes.utf8(text)));
        }
        OptionalInt exitCode = context.takeExitCode(process);
        if (exitCode.isEmpty()) {
            return Optional.empty();
        }
        String text = LocalFiles.readText(context, fileName);
        context.files().delete(fileName);
        if (exitCode.getAsInt() != 0) {
            throw new BadInputException("there was a problem with the editor: exit status " + exitCode.getAsInt());
        }
        return Optional.of(text);
    }
}
