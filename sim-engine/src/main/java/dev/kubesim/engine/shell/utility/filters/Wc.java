package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.Strings;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

final class Wc extends Utility {
    private static final String COLUMNS = "lwmcL";
    private static final int WIDTH_FOR_PIPES = 7;
    private static final int BUSYBOX_WIDTH = 9;

    @Stored("wc")
    private static final class Progress extends Reading {
        long[] counts = new long[COLUMNS.length()];
        final long[] totals = new long[COLUMNS.length()];
        boolean isInWord;
        long lineLength;
    }

    Wc() {
        super("wc", "Count lines, words and bytes", "c|bytes l|lines L|max-line-length m|chars w|words");
    }

    @Override
    protected Step run(Context context, Options options) {
        Progress progress = context.state(Progress.class).orElseGet(Progress::new);
        List<String> files = orStdin(options.operands());
        List<Integer> columns = IntStream.range(0, COLUMNS.length())
                .filter(column -> options.given().isEmpty()
                        ? "lwc".indexOf(COLUMNS.charAt(column)) >= 0
                        : options.has(COLUMNS.substring(column, column + 1)))
                .boxed()
                .toList();
        int width = columns.size() == 1 && files.size() == 1
                ? 1
                : context.isApplet() ? BUSYBOX_WIDTH : width(context, files);

        Optional<Inode> filler = context.files().find(files.get(0)).filter(file -> file.unkeptBytes() > 0);
        if (filler.isPresent() && files.size() == 1 && options.given().size() == 1 && options.has("c")) {
            context.stdout().println(filler.get().size() + " " + files.get(0));
            return Step.exit(0);
        }
        while (progress.nextFile(context, files)) {
            context.noteSetUp();
            Bytes bytes = progress.input(context).readSome();
            context.charge(1000 + 6L * bytes.size());
            count(bytes, progress);
            if (context.isSliceOver() || !progress.closeIfAtEnd(context)) {
                return progress.awaitBytes();
            }
            context.stdout()
                    .println(row(progress.counts, columns, width)
                            + (options.operands().isEmpty() ? "" : " " + files.get(progress.fileIndex())));
            Arrays.setAll(
                    progress.totals,
                    column -> COLUMNS.charAt(column) == 'L'
                            ? Math.max(progress.totals[column], progress.counts[column])
                            : progress.totals[column] + progress.counts[column]);
            progress.counts = new long[COLUMNS.length()];
            progress.isInWord = false;
            progress.lineLength = 0;
        }
        if (files.size() > 1) {
            context.stdout().println(row(progress.totals, columns, width) + " total");
        }
        return progress.exitOrAwaitLine();
    }

    private static void count(Bytes bytes, Progress progress) {
        long[] counts = progress.counts;
        for (int index = 0; index < bytes.size(); index++) {
            int value = bytes.at(index);
            boolean isSpace = value == ' ' || (value >= '\t' && value <= '\r');
            int characters = (value & 0xC0) == 0x80 ? 0 : 1;
            progress.lineLength = value == '\n' ? 0 : progress.lineLength + characters;
            counts[0] += value == '\n' ? 1 : 0;
            counts[1] += !isSpace && !progress.isInWord ? 1 : 0;
            counts[2] += characters;
            counts[3]++;
            counts[4] = Math.max(counts[4], progress.lineLength);
            progress.isInWord = !isSpace;
        }
    }

    private static int width(Context context, List<String> files) {
        long bytes = files.stream()
                .flatMap(file -> context.files().find(file).stream())
                .mapToLong(inode -> inode.content().size())
                .sum();
        return Math.max(Long.toString(bytes).length(), files.contains("-") ? WIDTH_FOR_PIPES : 1);
    }

    private static String row(long[] counts, List<Integer> columns, int width) {
        return columns.stream()
                .map(column -> Strings.padStart(Long.toString(counts[column]), width, ' '))
                .collect(Collectors.joining(" "));
    }
}
