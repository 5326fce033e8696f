package dev.kubesim.engine.shell.utility.sed;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public final class Sed extends Utility {
    private static final int INPUT_OUTPUT_ERROR = 4;

    /** With -i, the edited text could not be put in the file's place. */
    private static final class NotReplaced extends BadInputException {
        NotReplaced(String call, FileException cause) {
            super(call + ": " + cause.reason().text(), cause);
        }
    }

    public Sed() {
        super(
                "sed",
                "Edit a stream of lines",
                "e|expression= E|r|regexp-extended f|file= i|in-place=? n|quiet|silent s|separate u|unbuffered");
    }

    @Override
    public List<Class<?>> states() {
        return List.of(Editor.Memory.class);
    }

    @Override
    protected Step run(Context context, Options options) {
        boolean isScriptAnOperand = !options.has("e") && !options.has("f");
        List<String> operands = options.operands(isScriptAnOperand ? 1 : 0);
        String text = isScriptAnOperand
                ? operands.get(0)
                : Stream.concat(
                                options.values("e").stream(),
                                options.values("f").stream().map(file -> readText(context, file)))
                        .collect(Collectors.joining("\n"));
        List<Instruction> script = new ScriptParser(
                        text, options.has("E") ? Regex.Dialect.EXTENDED : Regex.Dialect.BASIC, context)
                .parse();
        List<String> files = orStdin(operands.subList(isScriptAnOperand ? 1 : 0, operands.size()));
        if (options.has("i") && files.contains("-")) {
            throw new Options.UsageException("no input files");
        }
        Editor.Memory memory = context.state(Editor.Memory.class).orElseGet(() -> {
            script.stream()
                    .filter(instruction -> instruction.letter == 'w')
                    .forEach(instruction -> context.files().write(instruction.text, Bytes.EMPTY));
            return new Editor.Memory();
        });
        try {
            return edit(script, files, memory, context, options);
        } catch (NotReplaced e) {
            complain(context, requireNonNull(e.getMessage()));
            return Step.exit(context.isApplet() ? 1 : INPUT_OUTPUT_ERROR);
        }
    }

    private static Step edit(
            List<Instruction> script, List<String> files, Editor.Memory memory, Context context, Options options) {
        boolean areSeparate = options.has("i") || options.has("s");
        while (memory.exitCode == null && memory.nextFile(context, files)) {
            context.charge(10L * script.size());
            if (Editor.looksAhead(script) && !memory.input(context).isComplete()) {
                return memory.awaitAll();
            }
            Editor editor =
                    new Editor(script, memory, context, options, areSeparate || memory.fileIndex() == files.size() - 1);
            while (memory.exitCode == null && memory.nextLine(context)) {
                editor.cycle(memory.line() + memory.lineEnd());
            }
            if (memory.exitCode == null && !memory.closeIfAtEnd(context)) {
                return memory.awaitLine();
            } else if (options.has("i")) {
                save(files.get(memory.fileIndex()), options.value("i").orElse(""), memory, context);
            }
            memory.line = areSeparate ? 0 : memory.line;
        }
        return Step.exit(
                memory.exitCode != null ? memory.exitCode : !memory.hasFailed() ? 0 : context.isApplet() ? 1 : 2);
    }

    private static void save(String file, String backupSuffix, Editor.Memory memory, Context context) {
        Text.checkLength(memory.edited.stream().mapToLong(String::length).sum());
        replace(file, backupSuffix, Text.encode(String.join("", memory.edited), context), context);
        memory.edited.clear();
        memory.owesNewline = false;
    }

    /** A new file is moved over the old. So it is the folder that must be writable, and a mount point or a link cannot be edited. */
    private static void replace(String file, String backupSuffix, Bytes content, Context context) {
        FileAccess files = context.files();
        String suffix =
                context.random().nextString("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", 6);
        String draft = context.isApplet() ? file + suffix : FilePaths.join(FilePaths.parent(file), "sed" + suffix);
        Inode old = files.stat(file);
        try {
            files.create(draft, Inode.file(content, old.mode()));
        } catch (FileException e) {
            throw new NotReplaced(
                    context.isApplet()
                            ? "can't create temp file '" + draft + "'"
                            : "couldn't open temporary file " + draft,
                    e);
        }
        try {
            if (context.privileges().has(Capability.CHOWN)) {
                files.changeOwner(draft, old.uid(), old.gid());
            }
            if (!backupSuffix.isEmpty()) {
                files.move(file, file + backupSuffix);
            }
            files.move(draft, file);
        } catch (FileException e) {
            files.delete(draft);
            throw new NotReplaced(
                    context.isApplet() ? "can't move '" + draft + "' to '" + file + "'" : "cannot rename " + draft, e);
        }
    }
}
