package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Arrays;

final class Truncate extends Utility {
    /** Beyond this, it would matter that the real file is a hole, which takes no space. */
    private static final int MAX_GROWTH_BYTES = 1 << 20;

    Truncate() {
        super("truncate", "Cut files to a size, or pad them with zeros", "c|no-create s|size=");
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        long size = Numbers.size(options.value("s").orElseThrow(options::usage));
        return forEach(context, options.operands(1), "cannot open", path -> {
            Bytes content = files.find(path).map(Inode::content).orElse(Bytes.EMPTY);
            if (size > content.size() + MAX_GROWTH_BYTES) {
                throw new NotSimulatedException("sparse files are not simulated");
            } else if (files.exists(path) || !options.has("c")) {
                context.spendOnBytes(content.size() + size);
                files.write(path, Bytes.copyOf(Arrays.copyOf(content.toArray(), (int) size)));
            }
        });
    }
}
