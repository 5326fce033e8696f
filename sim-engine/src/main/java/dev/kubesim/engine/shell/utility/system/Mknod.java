package dev.kubesim.engine.shell.utility.system;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;

/** The content of a device's file is the name that it has in {@code /dev}, or else its numbers. */
final class Mknod extends Utility {
    private static final ImmutableMap<String, String> KNOWN =
            ImmutableMap.of("c 1 3", "null", "c 1 5", "zero", "c 1 7", "full", "c 1 8", "random", "c 1 9", "urandom");

    Mknod() {
        super("mknod", "Make a device's file, which takes MKNOD", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        if (options.operands(2, 4).get(1).equals("p")) {
            throw new NotSimulatedException("named pipes are not simulated");
        }
        String path = options.operands(4).get(0);
        String device = String.join(" ", options.operands().subList(1, 4));
        if (!context.privileges().has(Capability.MKNOD)) {
            throw new FileException(path, FileException.Reason.NOT_PERMITTED);
        } else if (!device.matches("[bc] \\d{1,4} \\d{1,7}")) {
            throw options.usage();
        }
        context.files()
                .create(
                        path,
                        new Inode(
                                Inode.Type.DEVICE,
                                Bytes.utf8(KNOWN.getOrDefault(device, device)),
                                0666 & ~context.umask(),
                                0,
                                0,
                                0));
        return Step.exit(0);
    }
}
