package dev.kubesim.engine.kubectl.command;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.EditRequest;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.SavedText;
import java.util.List;
import java.util.Objects;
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
        String command = command(context);
        if (!INTERACTIVE.contains(program(command))) {
            context.files().write(fileName, Bytes.utf8(content));
            return new Editor(
                    fileName,
                    content,
                    context.children().spawn(Launch.of(List.of("sh", "-c", command + " \"$0\"", fileName))));
        } else if (!context.canEdit()) {
            throw new NotSimulatedException(
                    "an editor is not simulated here, only in the console's terminal; set KUBE_EDITOR to a command such as sed");
        }
        return new Editor(fileName, content, null);
    }

    /** What ends the edit. */
    public Wait end(Context context) {
        if (process != null) {
            return Wait.child(process);
        }
        String program = program(command(context));
        List<String> arguments = Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(command(context))
                .skip(1)
                .toList();
        return Wait.editor(EditRequest.of(
                context, program.isEmpty() ? "vi" : program, arguments, fileName, content, EditRequest.Source.PROGRAM));
    }

    /** The saved text, once; empty while the editor is open. */
    public Optional<String> takeText(Context context) {
        if (process == null) {
            return context.takeEditOutcome().map(outcome -> {
                requireSuccess(outcome.exitCode());
                return SavedText.decode(Bytes.utf8(Objects.requireNonNullElse(outcome.text(), content)));
            });
        }
        OptionalInt exitCode = context.children().takeExitCode(process);
        if (exitCode.isEmpty()) {
            return Optional.empty();
        }
        String text = LocalFiles.readText(context, fileName);
        context.files().delete(fileName);
        requireSuccess(exitCode.getAsInt());
        return Optional.of(text);
    }

    private static void requireSuccess(int exitCode) {
        if (exitCode != 0) {
            throw new BadInputException("there was a problem with the editor: exit status " + exitCode);
        }
    }

    private static String command(Context context) {
        return context.environment()
                .getOrDefault("KUBE_EDITOR", context.environment().getOrDefault("EDITOR", ""))
                .strip();
    }

    private static String program(String command) {
        String path = Cut.at(' ', command).before();
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
