package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;

/** It refuses as the real one does. Of the roots that hold the command, only the present one is simulated. */
final class Chroot extends Utility {
    private static final int NOT_FOUND = 127;

    Chroot() {
        super("chroot", "Run a command in the root /; other roots are not simulated", "+");
    }

    @Override
    protected int troubleExitCode() {
        return 125;
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> operands = options.operands(1);
        String root = operands.get(0);
        FileAccess files = context.files();
        try {
            files.stat(root + "/");
            if (!context.privileges().has(Capability.SYS_CHROOT)) {
                throw new FileException(root, FileException.Reason.NOT_PERMITTED);
            }
        } catch (FileException e) {
            throw new BadInputException(
                    (context.isApplet() ? "can't" : "cannot") + " change root directory to '" + root + "': "
                            + e.reason().text(),
                    e);
        }
        List<String> command = operands.size() > 1 ? operands.subList(1, operands.size()) : List.of("/bin/sh", "-i");
        boolean isPresentRoot = files.realPath(root).equals("/");
        if (isPresentRoot
                && Executable.search(
                                files, command.get(0), context.environment().get("PATH"))
                        .isPresent()) {
            return Step.replaceWith(Launch.of(command).inDirectory("/"));
        } else if (!isPresentRoot
                && (context.isNodesRoot(files.locate(root)) || !files.list(root).isEmpty())) {
            throw new NotSimulatedException(
                    "another root is not simulated, nor are a node's own programs; read and write the files from outside it");
        }
        context.stderr()
                .println("chroot: " + (context.isApplet() ? "can't execute" : "failed to run command") + " '"
                        + command.get(0) + "': No such file or directory");
        return Step.exit(NOT_FOUND);
    }
}
