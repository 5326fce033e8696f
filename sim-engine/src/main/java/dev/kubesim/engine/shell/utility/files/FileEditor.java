package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.SavedText;
import java.util.Optional;

/** {@code vi} and {@code nano}: they hand the file to the frontend's editor, and save what comes back. */
final class FileEditor extends Utility {
    @Stored("editor")
    private record Opened() {}

    FileEditor(String name) {
        super(name, "Edit a file in the frontend's editor", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        String path = options.operands(1, 1).get(0);
        FileAccess files = context.files();
        Optional<String> edited = context.takeEditedText();
        if (edited.isPresent()) {
            try {
                files.write(path, Text.encode(edited.get(), context));
                return Step.exit(0);
            } catch (FileException e) {
                // The text would otherwise be lost.
                files.write("/tmp/" + FilePaths.name(path) + ".save", Text.encode(edited.get(), context));
                throw new BadInputException(
                        e.getMessage() + "; the text is in /tmp/" + FilePaths.name(path) + ".save", e);
            }
        } else if (context.state(Opened.class).isPresent()) {
            return Step.await(Wait.FOREVER);
        } else if (!context.canEdit()) {
            throw new BadInputException("there is an editor only in the terminal; here, use sed or a redirection");
        }
        return Step.await(
                Wait.editor(path, files.exists(path) ? SavedText.decode(files.read(path)) : ""), new Opened());
    }
}
