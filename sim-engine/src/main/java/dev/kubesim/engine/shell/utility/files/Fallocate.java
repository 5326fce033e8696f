package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.RealTool;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;

final class Fallocate extends Utility {
    Fallocate() {
        super("fallocate", "Make a file at least this long", "l|length=");
    }

    @Override
    protected Step run(Context context, Options options) {
        long length = Numbers.size(
                options.value("l").orElseThrow(() -> RealTool.of(context).misuse("no length argument specified")));
        String path = options.operands(1, 1).get(0);
        int file;
        try {
            file = context.descriptors().openForWriting(path, true);
        } catch (FileException e) {
            throw new BadInputException(
                    (context.isApplet() ? "can't open '" + path + "'" : "cannot open " + path) + ": "
                            + e.reason().text(),
                    e);
        }
        try {
            context.descriptors()
                    .writeZeros(
                            file,
                            Math.max(0, length - context.files().stat(path).size()),
                            length > Volumes.MAX_FILE_BYTES);
        } catch (FileException e) {
            throw new BadInputException(
                    (context.isApplet() ? "fallocate '" + path + "'" : "fallocate failed") + ": "
                            + e.reason().text(),
                    e);
        }
        return Step.exit(0);
    }
}
