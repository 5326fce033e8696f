package dev.kubesim.engine.node.streaming;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Descriptors;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.utility.files.TarMember;
import dev.kubesim.engine.shell.utility.files.TarReader;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.OptionalInt;

/** A {@code kubectl cp} out of a container. It keeps no modes or owners, and leaves out symbolic links. */
@Stored("stream-download")
final class Download {
    private final TarReader reader = new TarReader();
    private ProcessId tar = new ProcessId("", 0);
    private String namespace = "";
    private String pod = "";
    private int pipe;
    private boolean hasAdvised;

    /** As in the real one, what tar complains of goes to standard output. */
    static Download start(Context context, ContainerRun container, ObjectKey pod, String remote, boolean retries) {
        List<String> command = retries
                ? List.of("sh", "-c", "tar cf - " + remote + " | tail -c+0")
                : List.of("tar", "cf", "-", remote);
        Descriptors.Ends ends = context.descriptors().openPipe();
        Download download = new Download();
        download.tar = context.children()
                .spawn(container
                        .launch(command)
                        .withInput(Bytes.EMPTY)
                        .withDescriptor(1, ends.writer())
                        .withDescriptor(2, 1));
        context.descriptors().close(ends.writer());
        download.pipe = ends.reader();
        download.namespace = pod.namespace();
        download.pod = pod.name();
        return download;
    }

    Step run(Context context, String remote, String local) {
        Input input = context.descriptors().input(pipe);
        do {
            switch (reader.advance(input, context)) {
                case NOTHING_YET -> {
                    return Step.await(Wait.input(pipe, Wait.Need.SOME), this);
                }
                case PROGRESS -> {}
                case MEMBER -> write(reader.takeMember(context), remote, local, context);
                case DAMAGE -> throw new BadInputException("archive/tar: invalid tar header");
                // The real one does not wait to hear whether tar has failed, as it does on a path that is not there.
                case END -> {
                    return Step.exit(0);
                }
                case SHORT_HEADER, SHORT_CONTENT -> {
                    return fail(context);
                }
            }
        } while (!context.isSliceOver());
        return Step.proceed(this);
    }

    private Step fail(Context context) {
        OptionalInt exitCode = context.children().takeExitCode(tar);
        if (exitCode.equals(OptionalInt.of(0))) {
            throw new BadInputException("unexpected EOF");
        }
        return exitCode.isPresent() ? Step.exit(exitCode.getAsInt()) : Step.await(Wait.child(tar), this);
    }

    private void write(TarMember member, String remote, String local, Context context) {
        String source = FilePaths.absolute("/", remote);
        String whole = FilePaths.absolute("/", member.name());
        if (!FilePaths.isWithin(whole, source)) {
            throw new BadInputException("tar contents corrupted");
        }
        String below = CharMatcher.is('/').trimLeadingFrom(whole.substring(source.length()));
        String path = below.isEmpty() ? local : FilePaths.join(local, below);
        FileAccess files = context.files();
        files.makeDirectories(member.inode().isDirectory() ? path : FilePaths.parent(path));
        if (member.inode().isSymlink()) {
            String advice = " (consider using \"kubectl exec -n " + GoStrings.quote(namespace) + " "
                    + GoStrings.quote(pod) + " -- tar cf - " + GoStrings.quote(remote) + " | tar xf -\")";
            context.stderr()
                    .println("warning: skipping symlink: " + GoStrings.quote(path) + " -> "
                            + GoStrings.quote(member.inode().content().text()) + (hasAdvised ? "" : advice));
            hasAdvised = true;
        } else if (!member.inode().isDirectory()) {
            files.write(path, member.inode().content());
        }
    }
}
