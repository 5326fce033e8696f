package dev.kubesim.engine.program.web;

import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.files.MountTable;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A server's logs: files, which the official images link to the container's own log. */
public final class LogFiles {
    private LogFiles() {}

    /** Makes the file if need be. Returns why it cannot be written. */
    public static Optional<Errno> open(ProgramContext context, String path) {
        return Errno.ofTrying(() -> context.process().files().append(path, Bytes.EMPTY));
    }

    /** What is written to a file that has gone or is full is lost, and the server goes on. */
    public static void write(ProgramContext context, String path, String lines) {
        FileAccess files = context.process().files();
        if (files.exists(path)) {
            context.process().spendOnBytes(lines.length());
            Errno.ofTrying(() -> files.append(path, Bytes.utf8(lines)));
        }
    }

    /** For lines that every replica writes, of which the container's log keeps one copy. */
    public static void writeShared(ProgramContext context, String path, Template lines) {
        if (context.process().isInit() && context.leadsToLog(path)) {
            context.log(lines);
        } else {
            write(context, path, lines.at(context.process().now()));
        }
    }

    /** A server's answers may change whenever a file under one of these folders does. */
    public static Wait untilChangeUnder(Context process, List<String> folders) {
        Stream<String> mounted = process.files().mounts().stream()
                .filter(mount -> folders.stream()
                        .anyMatch(folder ->
                                FilePaths.isWithin(folder, mount.path()) || FilePaths.isWithin(mount.path(), folder)))
                .map(Mount::volume);
        process.charge(50L * folders.size() * process.files().mounts().size());
        return Wait.topics(Stream.concat(Stream.of(MountTable.rootVolume(process.userland())), mounted)
                .map(Volumes::topic)
                .toList());
    }
}
