package dev.kubesim.engine.shell.utility.files;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.shell.utility.Walk;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

final class Du extends Utility {
    private static final int BLOCK_BYTES = 4096;

    Du() {
        super("du", "Show how much space files take", "b|bytes h|human-readable k m s|summarize");
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        return forEach(
                context, options.operands().isEmpty() ? List.of(".") : options.operands(), "cannot access", root -> {
                    Map<String, Long> below = new TreeMap<>();
                    for (String path : Lists.reverse(Walk.from(root, context))) {
                        Inode inode = files.statLink(path);
                        long own = inode.isDirectory() ? BLOCK_BYTES : inode.size();
                        long bytes = below.getOrDefault(FilePaths.absolute("/", path), 0L)
                                + (options.has("b") ? own : (own + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES);
                        below.merge(FilePaths.absolute("/", path + "/.."), bytes, Long::sum);
                        if (path.equals(root) || (inode.isDirectory() && !options.has("s"))) {
                            context.stdout()
                                    .println((options.has("h")
                                                    ? Numbers.humanSize(bytes, context.isApplet())
                                                    : Long.toString(
                                                            options.has("b")
                                                                    ? bytes
                                                                    : LongMath.divide(
                                                                            bytes,
                                                                            options.has("m") ? 1 << 20 : 1024,
                                                                            RoundingMode.UP)))
                                            + "\t" + path);
                        }
                    }
                });
    }
}
