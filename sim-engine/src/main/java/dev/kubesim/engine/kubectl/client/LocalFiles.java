package dev.kubesim.engine.kubectl.client;

import com.google.common.base.Ascii;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;

/** Reads files with the errors that a Go program gives. */
public final class LocalFiles {
    private LocalFiles() {}

    public static Bytes read(Context context, String path) {
        try {
            return path.equals("/dev/stdin")
                    ? context.stdin().readToEnd()
                    : context.files().read(path);
        } catch (FileException e) {
            String operation = e.reason() == FileException.Reason.IS_DIRECTORY ? "read " : "open ";
            throw new BadInputException(
                    operation + path + ": " + Ascii.toLowerCase(e.reason().text()), e);
        }
    }

    public static String readText(Context context, String path) {
        return SavedText.decode(read(context, path));
    }
}
