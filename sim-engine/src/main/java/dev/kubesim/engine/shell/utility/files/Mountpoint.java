package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;

final class Mountpoint extends Utility {
    private static final int IS_NONE = 32;

    Mountpoint() {
        super("mountpoint", "Say whether something is mounted on a directory", "q|quiet");
    }

    @Override
    protected Step run(Context context, Options options) {
        String path = options.operands(1, 1).get(0);
        if (!context.files().stat(path).isDirectory() && context.isApplet()) {
            throw new FileException(path, FileException.Reason.NOT_DIRECTORY);
        }
        boolean isOne = Df.holding(path, context.fileSystems(), context)
                .path()
                .equals(context.files().realPath(path));
        if (!options.has("q")) {
            context.stdout().println(path + (isOne ? " is" : " is not") + " a mountpoint");
        }
        return Step.exit(isOne ? 0 : context.isApplet() ? 1 : IS_NONE);
    }
}
