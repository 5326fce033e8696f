package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

final class Link extends Utility {
    Link() {
        super("link", "Give a file another name", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> names = options.operands(2, 2);
        try {
            context.files().link(names.get(0), names.get(1));
            return Step.exit(0);
        } catch (FileException e) {
            throw new BadInputException(
                    (context.isApplet() ? "can't create hardlink '" : "cannot create link '") + names.get(1) + "' to '"
                            + names.get(0) + "': " + e.reason().text(),
                    e);
        }
    }
}
