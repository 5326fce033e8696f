package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text for the frontend's editor.
 *
 * @param fileName as it was typed; empty if none was
 * @param editor the name that the editor was called by
 * @param arguments its other words, such as {@code +12}
 * @param rc the user's settings for it, if there is such a file
 */
public record EditRequest(
        String fileName,
        String content,
        String editor,
        List<String> arguments,
        @Nullable String rc,
        Source source) {
    private static final int MAX_RC_BYTES = 64 * 1024;

    public enum Source {
        FILE,
        NEW_FILE,
        READ_ONLY_FILE,
        /** The program's own text, which is in no file until the edit ends. */
        PROGRAM
    }

    /**
     * @param fileName which a save may have given an edit that had none
     * @param text null if there is nothing more to write
     */
    public record Outcome(String fileName, @Nullable String text, int exitCode) {}

    /** With the settings that the process's user has for that editor. */
    public static EditRequest of(
            Context context, String editor, List<String> arguments, String fileName, String content, Source source) {
        FileAccess files = context.files();
        String path = context.environment().getOrDefault("HOME", "") + (editor.equals("nano") ? "/.nanorc" : "/.vimrc");
        Bytes rc = files.find(path).filter(Inode::isRegular).isPresent() && files.permits(path, Inode.READ)
                ? files.read(path)
                : null;
        return new EditRequest(
                fileName,
                content,
                editor,
                List.copyOf(arguments),
                rc == null ? null : SavedText.decode(rc.slice(0, Math.min(rc.size(), MAX_RC_BYTES))),
                source);
    }

    /** After it has been written under its own name, or under its first. */
    EditRequest saved(String name, String text) {
        return new EditRequest(name, text, editor, arguments, rc, source == Source.PROGRAM ? source : Source.FILE);
    }
}
