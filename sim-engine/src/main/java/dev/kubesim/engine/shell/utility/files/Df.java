package dev.kubesim.engine.shell.utility.files;

import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Every volume is as large as the limit on a lab's files, since that is what a write can run into. */
final class Df extends Utility {
    Df() {
        super("df", "Show the mounts and how much has been written to each", "h|human-readable k P|portability");
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        List<String> points = Stream.concat(
                        Stream.of("/"), files.mounts().stream().map(Mount::path))
                .distinct()
                .sorted()
                .toList();
        boolean isHuman = options.has("h");
        List<String> paths = options.operands().isEmpty() ? points : options.operands();
        if (paths.stream().anyMatch(files::exists)) {
            context.stdout()
                    .println(row(
                            "Filesystem",
                            isHuman ? "Size" : "1K-blocks",
                            "Used",
                            isHuman ? "Avail" : "Available",
                            "Use%",
                            "Mounted on"));
        }
        return forEach(context, paths, "", path -> {
            files.stat(path);
            String real = files.realPath(path);
            context.charge(3000);
            String point = Lists.reverse(points).stream()
                    .filter(candidate -> FilePaths.isWithin(real, candidate))
                    .findFirst()
                    .orElse("/");
            long size = files.capacityBytes();
            long used = files.usedBytes(real);
            context.stdout()
                    .println(row(
                            point.equals("/") ? "overlay" : "volume",
                            amount(size, isHuman),
                            amount(used, isHuman),
                            amount(Math.max(0, size - used), isHuman),
                            (used * 100 + size - 1) / size + "%",
                            point));
        });
    }

    private static String amount(long bytes, boolean isHuman) {
        return isHuman ? Numbers.humanSize(bytes) : Long.toString((bytes + 1023) / 1024);
    }

    private static String row(Object... cells) {
        return String.format(Locale.ROOT, "%-10s %9s %7s %9s %4s %s", cells);
    }
}
