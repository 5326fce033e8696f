package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.shell.utility.Colors;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class Ls extends Utility {

    private static final int DIRECTORY_BYTES = 4096;
    private static final long HALF_A_YEAR_MILLIS = 182L * 86_400_000;

    private static final String WHENS = """
            Valid arguments are:
              - 'always', 'yes', 'force'
              - 'never', 'no', 'none'
              - 'auto', 'tty', 'if-tty'
            Try 'ls --help' for more information.""";

    private record Item(String name, String path, Inode inode) {
        long size() {
            return inode.isDirectory() ? DIRECTORY_BYTES : inode.size();
        }
    }

    Ls() {
        super(
                "ls",
                "List files",
                "1 a|all A|almost-all C d|directory F|classify h|human-readable i|inode l L|dereference n p r|reverse R|recursive S t w|width= color=?");
    }

    @Override
    protected int troubleExitCode() {
        return 2;
    }

    @Override
    protected Step run(Context context, Options options) {
        if (Colors.areOn(context, options, "always").isEmpty()) {
            complain(
                    context, "invalid argument '" + options.value("color").orElseThrow() + "' for '--color'\n" + WHENS);
            return Step.exit(1);
        }
        FileAccess files = context.files();
        List<String> operands = options.operands().isEmpty() ? List.of(".") : options.operands();
        boolean follows = options.has("L") || !(isLong(options) || options.has("d"));
        LsNames names = new LsNames(context, options);
        List<Item> items = new ArrayList<>();
        Step outcome = forEach(
                context,
                operands,
                "cannot access",
                path -> items.add(new Item(
                        path,
                        path,
                        follows && (files.exists(path) || context.isApplet())
                                ? files.stat(path)
                                : files.statLink(path))));
        items.sort(order(options));
        List<Item> plain = items.stream()
                .filter(item -> options.has("d") || !item.inode().isDirectory())
                .toList();
        print(plain, names, options, context);
        Deque<Item> directories = items.stream()
                .filter(item -> !options.has("d") && item.inode().isDirectory())
                .collect(Collectors.toCollection(ArrayDeque::new));
        for (boolean isFirst = plain.isEmpty(); !directories.isEmpty(); isFirst = false) {
            String directory = directories.remove().path();
            if (!files.permits(directory, Inode.READ)) {
                complain(
                        context,
                        (context.isApplet() ? "can't open '" : "cannot open directory '") + directory
                                + "': Permission denied");
                outcome = Step.exit(trouble(context));
                continue;
            }
            if (operands.size() > 1 || options.has("R")) {
                context.stdout().println((isFirst ? "" : "\n") + directory + ":");
            }
            List<Item> entries = entries(directory, options, context);
            if (isLong(options)) {
                long bytes = entries.stream()
                        .filter(item -> !item.inode().isSymlink())
                        .mapToLong(item -> (item.size() + 4095) / 4096 * 4096)
                        .sum();
                context.stdout()
                        .println(
                                "total " + (options.has("h") ? Numbers.humanSize(bytes) : Long.toString(bytes / 1024)));
            }
            print(entries, names, options, context);
            Lists.reverse(entries).stream()
                    .filter(item -> options.has("R")
                            && item.inode().isDirectory()
                            && !List.of(".", "..").contains(item.name())
                            && !files.statLink(item.path()).isSymlink())
                    .forEach(directories::addFirst);
        }
        return outcome;
    }

    private static boolean isLong(Options options) {
        return options.has("l") || options.has("n");
    }

    private static List<Item> entries(String directory, Options options, Context context) {
        FileAccess files = context.files();
        return Stream.concat(options.has("a") ? Stream.of(".", "..") : Stream.empty(), files.list(directory).stream())
                .filter(name -> options.has("a") || options.has("A") || !name.startsWith("."))
                .map(name -> {
                    String path = FilePaths.join(directory, name);
                    context.spend(4);
                    context.charge(1000);
                    return new Item(
                            name,
                            path,
                            options.has("L") && files.exists(path) ? files.stat(path) : files.statLink(path));
                })
                .sorted(order(options))
                .toList();
    }

    private static Comparator<Item> order(Options options) {
        Comparator<Item> order = Comparator.<Item>comparingLong(
                        item -> options.has("t") ? -item.inode().modifiedMillis() : options.has("S") ? -item.size() : 0)
                .thenComparing(Item::name);
        return options.has("r") ? order.reversed() : order;
    }

    private static void print(List<Item> items, LsNames style, Options options, Context context) {
        boolean isInColumns = (options.has("C") || context.stdout().isTty()) && !options.has("1") && !isLong(options);
        boolean leavesRoom =
                (isInColumns || isLong(options)) && items.stream().anyMatch(item -> style.isQuoted(item.name()));
        List<LsNames.Shown> names = items.stream()
                .map(item -> style.show(item.name(), item.inode(), mark(item.inode(), options), leavesRoom)
                        .after(isLong(options) ? "" : number(item, options, context)))
                .toList();
        if (isLong(options)) {
            printLong(items, names, style, options, context);
        } else if (isInColumns) {
            LsColumns.layOut(
                            names,
                            options.count(
                                    "w", context.screen().orElse(Window.USUAL).columns()),
                            context)
                    .forEach(row -> context.stdout().println(style.begin(row)));
        } else {
            names.forEach(name -> context.stdout().println(style.begin(name.text())));
        }
    }

    private static String number(Item item, Options options, Context context) {
        return options.has("i") ? context.files().inodeNumber(ownPath(item, context)) + " " : "";
    }

    private static String mark(Inode inode, Options options) {
        if (inode.isDirectory()) {
            return options.has("F") || options.has("p") ? "/" : "";
        }
        return !options.has("F")
                ? ""
                : inode.isSymlink() ? isLong(options) ? "" : "@" : (inode.mode() & 0111) != 0 ? "*" : "";
    }

    /** What a link leads to has its own colour and mark. */
    private static String target(Item link, LsNames style, Options options, Context context) {
        String name = link.inode().content().text();
        Optional<Inode> found = context.files().find(link.path());
        return " -> "
                + found.map(inode -> style.show(name, inode, options.has("F") ? mark(inode, options) : "", false)
                                .text())
                        .orElse(name);
    }

    private static String ownPath(Item item, Context context) {
        return item.inode().isSymlink() ? item.path() : context.files().realPath(item.path());
    }

    private static void printLong(
            List<Item> items, List<LsNames.Shown> names, LsNames style, Options options, Context context) {
        Accounts accounts = Accounts.of(context.files());
        Function<Item, String> user = item -> options.has("n")
                ? Integer.toString(item.inode().uid())
                : accounts.userName(item.inode().uid());
        Function<Item, String> group = item -> options.has("n")
                ? Integer.toString(item.inode().gid())
                : accounts.groupName(item.inode().gid());
        Function<Item, String> size = item ->
                options.has("h") ? Numbers.humanSize(item.size(), context.isApplet()) : Long.toString(item.size());
        // BusyBox's columns have fixed widths.
        List<Integer> widths = context.isApplet()
                ? List.of(8, 8, options.has("h") ? 7 : 9)
                : Stream.of(user, group, size)
                        .map(column -> items.stream()
                                .map(column)
                                .mapToInt(String::length)
                                .max()
                                .orElse(0))
                        .toList();
        List<String> links = items.stream()
                .map(item -> Long.toString(context.files().linkCount(ownPath(item, context))))
                .toList();
        int linksWidth = context.isApplet()
                ? 4
                : links.stream().mapToInt(String::length).max().orElse(0);
        for (int index = 0; index < items.size(); index++) {
            Item item = items.get(index);
            Inode inode = item.inode();
            boolean isRecent = Math.abs(context.now() - inode.modifiedMillis()) < HALF_A_YEAR_MILLIS;
            context.stdout()
                    .println(String.join(
                            " ",
                            number(item, options, context) + Modes.describe(inode),
                            Strings.padStart(links.get(index), linksWidth, ' '),
                            Strings.padEnd(user.apply(item), widths.get(0), ' '),
                            Strings.padEnd(group.apply(item), widths.get(1), ' '),
                            Strings.padStart(size.apply(item), widths.get(2), ' '),
                            Strftime.format(isRecent ? "%b %e %H:%M" : "%b %e  %Y", inode.modifiedMillis(), context),
                            style.begin(names.get(index).text())
                                    + (inode.isSymlink() ? target(item, style, options, context) : "")));
        }
    }
}
