package dev.kubesim.engine.node.streaming;

import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Descriptors;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.shell.utility.files.TarMember;
import dev.kubesim.engine.shell.utility.files.TarWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;

/** A {@code kubectl cp} into a container. A directory is sent only if it is empty, so the others lose their modes. */
@Stored("stream-upload")
final class Upload {
    private static final int CLOSED = -1;

    /** Each is "" or starts with a slash, and follows both the source's path and the copy's name. */
    private final Deque<String> remaining = new ArrayDeque<>();

    private final TarWriter writer = new TarWriter();
    private ProcessId tar = new ProcessId("", 0);
    private String name = "";
    private int pipe;
    private boolean hasEnded;

    static Upload start(
            Context context, ContainerRun container, String local, String remote, boolean intoFolder, boolean isPlain) {
        String target = intoFolder ? FilePaths.join(remote, FilePaths.name(local)) : remote;
        List<String> command = new ArrayList<>(List.of("tar"));
        command.addAll(isPlain ? List.of("--no-same-permissions", "--no-same-owner") : List.of());
        // The copy of "folder/." is its entries, in the target itself.
        String clean = intoFolder && FilePaths.name(local).equals(".") ? remote : target;
        command.addAll(List.of("-xmf", "-", "-C", FilePaths.parent(clean)));
        Descriptors.Ends ends = context.descriptors().openPipe();
        Upload upload = new Upload();
        upload.tar = context.children().spawn(container.launch(command).withDescriptor(0, ends.reader()));
        context.descriptors().close(ends.reader());
        context.signals().ignore(Signal.PIPE);
        upload.pipe = ends.writer();
        upload.name = FilePaths.name(clean);
        upload.remaining.add("");
        return upload;
    }

    Step run(Context context, String local) {
        OptionalInt exitCode = context.children().takeExitCode(tar);
        if (exitCode.isPresent()) {
            return Step.exit(exitCode.getAsInt());
        } else if (pipe == CLOSED) {
            return Step.await(Wait.child(tar), this);
        }
        Accounts accounts = Accounts.of(context.files());
        context.noteSetUp();
        while (!remaining.isEmpty() && !writer.isFull() && !context.isSliceOver()) {
            add(local, remaining.removeFirst(), accounts, context);
        }
        if (remaining.isEmpty() && !hasEnded) {
            hasEnded = true;
            writer.end(1);
        }
        context.descriptors().output(pipe).write(writer.take());
        if (hasEnded && writer.isEmpty()) {
            context.descriptors().close(pipe);
            pipe = CLOSED;
        }
        return Step.proceed(this);
    }

    private void add(String local, String entry, Accounts accounts, Context context) {
        FileAccess files = context.files();
        String path = local + entry;
        Inode inode = files.statLink(path);
        List<String> entries = inode.isDirectory() ? files.list(path) : List.of();
        for (String child : Lists.reverse(entries)) {
            context.charge(50 + entry.length());
            remaining.addFirst(entry + "/" + child);
        }
        if (inode.isRegular()) {
            inode = Inode.file(Utility.readBytes(context, files.realPath(path)), inode.mode())
                    .ownedBy(inode.uid(), inode.gid());
        } else if (!inode.isDirectory() && !inode.isSymlink()) {
            context.notice("kubectl cp: copying a device is not simulated, so it is left out");
            return;
        }
        if (entries.isEmpty()) {
            writer.add(
                    new TarMember(
                            name + entry, inode, "", accounts.userName(inode.uid()), accounts.groupName(inode.gid())),
                    context);
        }
    }
}
