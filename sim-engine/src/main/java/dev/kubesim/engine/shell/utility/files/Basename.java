package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

final class Basename extends Utility {
    Basename() {
        super("basename", "Print a path's last component", "a|multiple s|suffix=");
    }

    @Override
    protected Step run(Context context, Options options) {
        boolean hasSeveral = options.has("a") || options.has("s");
        List<String> operands = options.operands(1, hasSeveral ? Integer.MAX_VALUE : 2);
        String suffix = options.value("s").orElse(!hasSeveral && operands.size() == 2 ? operands.get(1) : "");
        for (String path : hasSeveral ? operands : operands.subList(0, 1)) {
            String name = FilePaths.name(path);
            context.stdout()
                    .println(
                            name.endsWith(suffix) && !name.equals(suffix)
                                    ? name.substring(0, name.length() - suffix.length())
                                    : name);
        }
        return Step.exit(0);
    }
}
