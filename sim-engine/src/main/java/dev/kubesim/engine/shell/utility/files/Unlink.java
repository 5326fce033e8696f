package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;

final class Unlink extends Utility {
    Unlink() {
        super("unlink", "Remove one name of a file", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        return forEach(context, options.operands(1, 1), "cannot unlink", path -> {
            if (context.files().statLink(path).isDirectory()) {
                throw new FileException(path, FileException.Reason.IS_DIRECTORY);
            }
            context.files().delete(path);
        });
    }
}
