package dev.kubesim.engine.node.streaming;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Copies a file or a folder into or out of a container, as {@code kubectl cp} does with tar. Links are left out. */
record FileCopy(Context context, FileAccess from, FileAccess to) {
    private static final int MAX_ENTRIES = 10_000;

    static Step run(Context context, FileAccess container, boolean inwards, String localPath, String containerPath) {
        if (Executable.search(container, "sh", null).isEmpty()) {
            context.stderr()
                    .println(
                            "OCI runtime exec failed: exec failed: unable to start container process: exec: \"tar\": executable file not found in $PATH");
            return Step.exit(127);
        }
        FileCopy copy = inwards
                ? new FileCopy(context, context.files(), container)
                : new FileCopy(context, container, context.files());
        String source = inwards ? localPath : containerPath;
        String target = inwards ? containerPath : localPath;
        try {
            boolean intoFolder = copy.to.isDirectory(target) && (inwards || !copy.from.isDirectory(source));
            copy.copy(source, intoFolder ? FilePaths.join(target, FilePaths.name(source)) : target);
            return Step.exit(0);
        } catch (FileException refusal) {
            context.stderr().println("tar: " + refusal.getMessage());
            return Step.exit(2);
        }
    }

    /** All is listed before anything is written, since the two ends may share a volume. */
    private void copy(String source, String target) {
        List<String> entries = new ArrayList<>(List.of(""));
        for (int index = 0; index < entries.size(); index++) {
            String entry = entries.get(index);
            if (inode(source, entry).isDirectory()) {
                from.list(source + entry).forEach(name -> entries.add(entry + "/" + name));
            }
            if (entries.size() > MAX_ENTRIES) {
                throw new BadInputException("at most " + MAX_ENTRIES + " files are copied at once");
            }
        }
        for (String entry : entries) {
            Inode inode = inode(source, entry);
            if (inode.isDirectory()) {
                to.makeDirectories(target + entry);
            } else if (inode.type() == Inode.Type.FILE) {
                context.spendOnBytes(inode.wholeContent().size());
                to.write(target + entry, from.read(source + entry));
                to.changeAttributes(
                        target + entry,
                        written -> (inode.mode() & 0111) == 0 ? written : written.withMode(inode.mode()));
            } else {
                context.stderr().println("warning: skipping " + source + entry + ", which is not a regular file");
            }
        }
    }

    private Inode inode(String source, String entry) {
        return entry.isEmpty() ? from.stat(source) : from.statLink(source + entry);
    }
}
