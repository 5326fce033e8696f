package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.FileSystem;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A container's disk is its node's. The terminal's is as large as the limit on a lab's files. */
final class Df extends Utility {
    Df() {
        super(
                "df",
                "Show the mounts and how much has been written to each",
                "a|all h|human-readable k m P|portability T|print-type");
    }

    @Override
    protected Step run(Context context, Options options) {
        List<FileSystem> all = context.fileSystems();
        List<FileSystem> shown =
                new ArrayList<>(options.operands().isEmpty() ? listed(all, options, context) : List.of());
        int exitCode = 0;
        for (String path : options.operands()) {
            context.charge(3000 + 100L * all.size());
            if (context.files().exists(path)) {
                shown.add(holding(path, all, context));
            } else {
                context.stderr()
                        .println("df: " + path
                                + (context.isApplet() ? ": can't find mount point" : ": No such file or directory"));
                exitCode = 1;
            }
        }
        if (!shown.isEmpty() || context.isApplet()) {
            print(
                    Stream.concat(
                                    Stream.of(headers(options, context)),
                                    shown.stream().map(mount -> cells(mount, options, context)))
                            .toList(),
                    options,
                    context);
        }
        return Step.exit(exitCode);
    }

    static FileSystem holding(String path, List<FileSystem> all, Context context) {
        String real = context.files().realPath(path);
        return Lists.reverse(all).stream()
                .filter(mount -> FilePaths.isWithin(real, mount.path()))
                .max(Comparator.comparingInt(mount -> mount.path().length()))
                .orElseThrow();
    }

    /** GNU's shows a disk once, where it is mounted nearest to the top. */
    private static List<FileSystem> listed(List<FileSystem> all, Options options, Context context) {
        Optional<FileSystem> disk = all.stream()
                .filter(mount -> mount.device().startsWith("/"))
                .min(Comparator.comparingInt(mount -> mount.path().length()));
        return all.stream()
                .filter(mount -> options.has("a")
                        || (mount.sizeBytes() > 0
                                && (context.isApplet()
                                        || !mount.device().startsWith("/")
                                        || disk.equals(Optional.of(mount)))))
                .toList();
    }

    private static List<String> headers(Options options, Context context) {
        String size = options.has("h")
                ? "Size"
                : options.has("m") ? "1M-blocks" : options.has("P") ? "1024-blocks" : "1K-blocks";
        boolean isShort = options.has("h") && !context.isApplet();
        return List.of(
                "Filesystem",
                "Type",
                size,
                "Used",
                isShort ? "Avail" : "Available",
                options.has("P") && !isShort ? "Capacity" : "Use%",
                "Mounted on");
    }

    private static List<String> cells(FileSystem mount, Options options, Context context) {
        long size = mount.sizeBytes();
        long used = mount.usedBytes();
        RoundingMode rounding = context.isApplet() ? RoundingMode.HALF_UP : RoundingMode.UP;
        LongFunction<String> amount = bytes -> !options.has("h")
                ? Long.toString(LongMath.divide(bytes, options.has("m") ? 1 << 20 : 1 << 10, rounding))
                : Numbers.humanSize(bytes, context.isApplet());
        return List.of(
                mount.device(),
                mount.type(),
                amount.apply(size),
                amount.apply(used),
                amount.apply(Math.max(0, size - used)),
                LongMath.divide(used * 100, Math.max(1, size), rounding) + "%",
                mount.path());
    }

    private static void print(List<List<String>> rows, Options options, Context context) {
        int[] widths = context.isApplet() ? new int[] {20, 10, 9, 9, 9, 4} : new int[] {14, 4, 5, 5, 5, 4};
        rows.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        for (List<String> row : rows) {
            context.charge(3000);
            context.stdout()
                    .println(IntStream.range(0, widths.length)
                            .filter(column -> column != 1 || options.has("T"))
                            .mapToObj(column -> column < 2
                                    ? Strings.padEnd(row.get(column), widths[column], ' ')
                                    : Strings.padStart(row.get(column), widths[column], ' '))
                            .collect(Collectors.joining(" ", "", " " + row.get(row.size() - 1))));
        }
    }
}
