package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

final class Tail extends Utility {
    /** How much of each file has been printed; -1 for one that {@code -F} is still looking for. */
    @Stored("tail")
    private record Following(List<Integer> sizes, int lastShown) {}

    Tail() {
        super(
                "tail",
                "Print the last lines or bytes, and follow a file as it grows",
                "c|bytes= f|follow=? F n|lines= q|quiet v|verbose");
    }

    @Override
    public List<Class<?>> states() {
        return List.of(Reading.class, Following.class);
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        List<String> words = new ArrayList<>();
        for (String word : countAsOption(arguments, "-n")) {
            if (word.startsWith("+") && !List.of("-n", "-c").contains(Iterables.getLast(words, ""))) {
                words.add("-n");
            }
            words.addAll(
                    word.startsWith("-f") && word.length() > 2
                            ? List.of("-f", "-" + word.substring(2))
                            : word.startsWith("-n") && word.endsWith("f")
                                    ? List.of(word.substring(0, word.length() - 1), "-f")
                                    : List.of(word));
        }
        return words;
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> files = orStdin(options.operands());
        boolean follows = (options.has("f") || options.has("F")) && !files.contains("-");
        String amount = options.value("c").or(() -> options.value("n")).orElse("10");
        long count = Numbers.count(CharMatcher.anyOf("+-").trimLeadingFrom(amount), context.isApplet());
        if (files.equals(List.of("-")) && amount.startsWith("+") && !options.has("c")) {
            return skipLines(context, count);
        }
        Optional<Following> following = context.state(Following.class);
        if (following.isPresent()) {
            return follow(context, options, files, following.get());
        }
        List<Integer> sizes = new ArrayList<>();
        Step printed = forEach(context, files, "cannot open", file -> {
            sizes.add(-1);
            Bytes content = readBytes(context, file);
            sizes.set(sizes.size() - 1, content.size());
            // BusyBox counts only the files that it could open.
            if (!context.isApplet()
                    || options.has("F")
                    || options.has("v")
                    || files.stream()
                                    .filter(each ->
                                            each.equals("-") || context.files().exists(each))
                                    .limit(2)
                                    .count()
                            > 1) {
                Head.printHeader(context, options, files, sizes.size() - 1);
            }
            context.stdout().write(ending(content, count, amount.startsWith("+"), options.has("c")));
        });
        boolean hasFileToFollow = options.has("F") || sizes.stream().anyMatch(size -> size >= 0);
        if (!hasFileToFollow && (context.isApplet() || follows)) {
            complain(context, context.isApplet() ? "no files" : "no files remaining");
        }
        return follows && hasFileToFollow
                ? follow(context, options, files, new Following(sizes, files.size() - 1))
                : printed;
    }

    private static Step skipLines(Context context, long first) {
        Reading reading = Reading.of(context);
        while (reading.nextLine(context, List.of("-"))) {
            context.stdout().print(reading.lineNumber() >= first ? reading.line() + reading.lineEnd() : "");
        }
        return reading.exitOrAwaitLine();
    }

    private static Bytes ending(Bytes content, long count, boolean fromStart, boolean countsBytes) {
        if (countsBytes) {
            return content.slice(
                    (int) Math.max(0, Math.min(content.size(), fromStart ? count - 1 : content.size() - count)),
                    content.size());
        }
        int start = fromStart ? 0 : content.size();
        for (long left = fromStart ? count - 1 : count; left > 0 && start != (fromStart ? content.size() : 0); left--) {
            do {
                start += fromStart ? 1 : -1;
            } while (start > 0 && start < content.size() && content.at(start - 1) != '\n');
        }
        return content.slice(start, content.size());
    }

    private static Step follow(Context context, Options options, List<String> files, Following before) {
        FileAccess access = context.files();
        List<Integer> sizes = new ArrayList<>();
        int lastShown = before.lastShown();
        for (String file : files) {
            Bytes content = access.find(file)
                    .filter(Inode::isRegular)
                    .map(Inode::content)
                    .orElse(Bytes.EMPTY);
            int shown = Math.max(0, before.sizes().get(sizes.size()));
            boolean isAwaited = before.sizes().get(sizes.size()) < 0;
            if (isAwaited && access.exists(file) && options.has("F")) {
                complain(
                        context,
                        context.isApplet()
                                ? file + " has appeared; following end of new file"
                                : "'" + file + "' has appeared;  following new file");
            } else if (shown > content.size() && access.exists(file) && !context.isApplet()) {
                complain(context, file + ": file truncated");
            }
            Bytes added = content.slice(shown > content.size() ? 0 : shown, content.size());
            if (!added.isEmpty() && lastShown != sizes.size()) {
                lastShown = sizes.size();
                Head.printHeader(context, options, files, lastShown);
            }
            context.stdout().write(added);
            sizes.add(isAwaited && !access.exists(file) ? -1 : content.size());
        }
        List<String> topics = files.stream()
                .filter(file -> !file.equals("/dev/null"))
                .map(file -> Volumes.topic(
                        access.locate(nearestExisting(file, access)).volume()))
                .toList();
        return Step.await(Wait.topics(topics), new Following(sizes, lastShown));
    }

    private static String nearestExisting(String path, FileAccess access) {
        String nearest = path;
        while (!access.exists(nearest) && !FilePaths.parent(nearest).equals(nearest)) {
            nearest = FilePaths.parent(nearest);
        }
        return nearest;
    }
}
