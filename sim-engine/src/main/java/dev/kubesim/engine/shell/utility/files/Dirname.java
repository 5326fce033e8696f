package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;

final class Dirname extends Utility {
    Dirname() {
        super("dirname", "Print a path without its last component", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        return forEach(
                context, options.operands(1), "", path -> context.stdout().println(FilePaths.parent(path)));
    }
}
