package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.Utf8;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.EditRequest;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.SavedText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code vi} and {@code nano}: they hand the file to the frontend's editor, and save what comes back. */
final class FileEditor extends Utility {
    /** The options that take the next word. */
    private static final ImmutableSet<String> VI_VALUES = ImmutableSet.of("-c", "--cmd", "-u", "-S", "-t", "-i", "-T");

    private static final ImmutableSet<String> NANO_VALUES = ImmutableSet.of("-T", "-r", "-Y", "-J");

    @Stored("editor")
    private record Opened() {}

    private record Words(String fileName, List<String> others) {}

    FileEditor(String name) {
        super(name, "Edit a file in the frontend's editor", "");
    }

    /** The frontend reads the options, and says which it lacks. */
    @Override
    protected List<String> normalize(Context context, List<String> arguments) {
        return context.tty().isPresent() ? List.of() : arguments;
    }

    @Override
    protected Step run(Context context, Options options) {
        Words words = context.tty().isPresent()
                ? read(context.arguments())
                : new Words(options.operands(1, 1).get(0), List.of());
        Optional<EditRequest.Outcome> outcome = context.takeEditOutcome();
        if (outcome.isPresent()) {
            String path = words.fileName().isEmpty() ? outcome.get().fileName() : words.fileName();
            Optional.ofNullable(outcome.get().text()).ifPresent(text -> write(context, path, text));
            return Step.exit(outcome.get().exitCode());
        } else if (context.state(Opened.class).isPresent()) {
            return Step.await(context.processes()
                    .editors()
                    .pending(context.id())
                    .map(Wait::editor)
                    .orElse(Wait.FOREVER));
        } else if (!context.canEdit()) {
            throw new NotSimulatedException(
                    "an editor is not simulated here, only in the console's terminal; use sed or a redirection");
        }
        return Step.await(Wait.editor(open(context, words)), new Opened());
    }

    private Words read(List<String> arguments) {
        Set<String> takingValues = name().equals("nano") ? NANO_VALUES : VI_VALUES;
        List<String> files = new ArrayList<>();
        List<String> others = new ArrayList<>();
        String previous = "";
        boolean areOptionsOver = false;
        for (String word : arguments) {
            if (!areOptionsOver && word.equals("--")) {
                areOptionsOver = true;
            } else if (!areOptionsOver && word.equals("-")) {
                throw new NotSimulatedException(
                        "editing standard input is not simulated; send it to a file or to less");
            } else {
                boolean isOption = word.startsWith("-") || word.startsWith("+") || takingValues.contains(previous);
                (isOption && !areOptionsOver ? others : files).add(word);
            }
            previous = word;
        }
        if (files.size() > 1) {
            throw new NotSimulatedException("editing several files at once is not simulated");
        }
        return new Words(files.isEmpty() ? "" : files.get(0), others);
    }

    private EditRequest open(Context context, Words words) {
        FileAccess files = context.files();
        String path = words.fileName();
        if (path.isEmpty() || !files.exists(path)) {
            return EditRequest.of(context, name(), words.others(), path, "", EditRequest.Source.NEW_FILE);
        }
        Bytes file = files.read(path);
        context.spendOnBytes(file.size());
        if (context.tty().isPresent() && !Utf8.isWellFormed(file.toArray())) {
            throw new NotSimulatedException("editing a file that is not UTF-8 is not simulated");
        }
        return EditRequest.of(
                context,
                name(),
                words.others(),
                path,
                context.tty().isPresent() ? file.text() : SavedText.decode(file),
                files.permits(path, Inode.WRITE) ? EditRequest.Source.FILE : EditRequest.Source.READ_ONLY_FILE);
    }

    private static void write(Context context, String path, String text) {
        try {
            context.files().write(path, Text.encode(text, context));
        } catch (FileException e) {
            // The text would otherwise be lost.
            String rescue = "/tmp/" + (path.isEmpty() ? context.name() : FilePaths.name(path)) + ".save";
            context.files().write(rescue, Text.encode(text, context));
            throw new BadInputException(e.getMessage() + "; the text is in " + rescue, e);
        }
    }
}
