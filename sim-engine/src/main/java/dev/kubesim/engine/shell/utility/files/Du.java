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
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

final class Du extends Utility {
    Du() {
        super(
                "du",
                "Show how much space files take",
                "a|all b|bytes c|total d|max-depth= h|human-readable k m s|summarize apparent-size");
    }

    @Override
    protected Step run(Context context, Options options) {
        Set<FileAccess.Location> counted = new LinkedHashSet<>();
        List<Long> sums = new ArrayList<>();
        List<String> roots = options.operands().isEmpty() ? List.of(".") : options.operands();
        Step outcome =
                forEach(context, roots, "cannot access", root -> sums.add(measure(root, counted, options, context)));
        if (roots.stream().anyMatch(root -> isClosed(root, context.files()))) {
            outcome = Step.exit(1);
        }
        if (options.has("c")) {
            print(sums.stream().mapToLong(Long::longValue).sum(), "total", options, context);
        }
        return outcome;
    }

    /** A file that has several names counts once. */
    private static long measure(String root, Set<FileAccess.Location> counted, Options options, Context context) {
        FileAccess files = context.files();
        long deepest = FilePaths.components(root).size()
                + (long) (options.has("s") ? 0 : options.count("d", Integer.MAX_VALUE));
        Map<String, Long> below = new TreeMap<>();
        long bytes = 0;
        for (String path : Lists.reverse(Walk.from(root, context))) {
            Inode inode = files.statLink(path);
            if (inode.isDirectory()
                    ? !(context.isApplet() && isClosed(path, files))
                    : counted.add(files.identity(path))) {
                boolean isApparent = options.has("b") || options.has("apparent-size");
                boolean isFolderInMemory = inode.isDirectory()
                        && !isApparent
                        && files.memorySize(path).isPresent();
                long own = isFolderInMemory || files.isOfKernel(FilePaths.parent(path))
                        ? 0
                        : isApparent ? Stat.sizeOf(inode) : Stat.roomOf(inode);
                bytes = below.getOrDefault(FilePaths.absolute("/", path), 0L) + own;
                below.merge(FilePaths.absolute("/", path + "/.."), bytes, Long::sum);
                if (path.equals(root)
                        || ((inode.isDirectory() || options.has("a"))
                                && FilePaths.components(path).size() <= deepest)) {
                    print(bytes, path, options, context);
                }
            }
        }
        return bytes;
    }

    private static boolean isClosed(String path, FileAccess files) {
        return files.isDirectory(path) && !files.permits(path, Inode.READ);
    }

    private static void print(long bytes, String label, Options options, Context context) {
        long unit = options.has("b") ? 1 : options.has("m") ? 1 << 20 : 1 << 10;
        context.stdout()
                .println((options.has("h")
                                ? Numbers.humanSize(bytes, context.isApplet())
                                : Long.toString(LongMath.divide(bytes, unit, RoundingMode.UP)))
                        + "\t" + label);
    }
}
