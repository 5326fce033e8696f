package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.shell.utility.Colors;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.LineDiff;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.UnifiedDiff;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class Diff extends Utility {
    private static final String BOLD = "1";
    private static final String CYAN = "36";
    private static final ImmutableMap<Character, String> UNIFIED_COLORS =
            ImmutableMap.of('@', CYAN, '-', "31", '+', "32");
    private static final ImmutableMap<Character, String> NORMAL_COLORS = ImmutableMap.of('<', "31", '>', "32");

    Diff() {
        super(
                "diff",
                "Compare files or directories line by line",
                "b|ignore-space-change i|ignore-case N|new-file q|brief r|recursive s|report-identical-files u U|unified= w|ignore-all-space color=? label=");
    }

    @Override
    protected int troubleExitCode() {
        return 2;
    }

    @Override
    protected Step run(Context context, Options options) {
        if (Colors.areOn(context, options, "auto").isEmpty()) {
            throw new BadInputException("invalid color '"
                    + options.value("color").orElseThrow() + "'\ndiff: Try 'diff --help' for more information.");
        }
        String left = options.operands(2, 2).get(0);
        String right = options.operands().get(1);
        FileAccess files = context.files();
        boolean differ = (files.isDirectory(left) && files.isDirectory(right))
                ? compareDirectories(left, right, options, context)
                : compareFiles(inDirectory(left, right, files), inDirectory(right, left, files), "", options, context);
        return Step.exit(differ ? 1 : 0);
    }

    private static String inDirectory(String path, String other, FileAccess files) {
        return files.isDirectory(path) ? FilePaths.join(path, FilePaths.name(other)) : path;
    }

    private static boolean compareDirectories(String left, String right, Options options, Context context) {
        context.charge(100L * context.arguments().size());
        FileAccess files = context.files();
        SortedSet<String> names = new TreeSet<>(files.list(left));
        names.addAll(files.list(right));
        String heading = Stream.concat(
                        Stream.of("diff"), context.arguments().stream().filter(word -> word.startsWith("-")))
                .collect(Collectors.joining(" "));
        boolean differ = false;
        for (String name : names) {
            String one = FilePaths.join(left, name);
            String other = FilePaths.join(right, name);
            if (files.isDirectory(one) && files.isDirectory(other)) {
                context.stdout()
                        .print(options.has("r") ? "" : "Common subdirectories: " + one + " and " + other + "\n");
                differ |= options.has("r") && compareDirectories(one, other, options, context);
            } else if (files.exists(one) != files.exists(other) && !options.has("N")) {
                context.stdout().println("Only in " + (files.exists(one) ? left : right) + ": " + name);
                differ = true;
            } else {
                context.charge(heading.length());
                differ |= compareFiles(one, other, heading + " " + one + " " + other + "\n", options, context);
            }
        }
        return differ;
    }

    private static boolean compareFiles(String left, String right, String heading, Options options, Context context) {
        List<String> before = lines(left, options, context);
        List<String> after = lines(right, options, context);
        List<LineDiff.Edit> edits = LineDiff.between(comparable(before, options), comparable(after, options), context);
        if (edits.isEmpty() || options.has("q")) {
            boolean says = !edits.isEmpty() || options.has("s");
            context.stdout()
                    .print(
                            says
                                    ? "Files " + left + " and " + right
                                            + (edits.isEmpty() ? " are identical\n" : " differ\n")
                                    : "");
        } else if (options.has("u") || options.has("U") || context.isApplet()) {
            context.stdout()
                    .print(heading
                            + paint(
                                    "--- " + label(left, 0, options, context) + "\n+++ "
                                            + label(right, 1, options, context) + "\n",
                                    line -> BOLD,
                                    options,
                                    context)
                            + paint(
                                    UnifiedDiff.hunks(before, after, edits, options.count("U", 3)),
                                    line -> UNIFIED_COLORS.get(line.charAt(0)),
                                    options,
                                    context));
        } else {
            context.stdout()
                    .print(heading
                            + paint(
                                    normalFormat(before, after, edits),
                                    line -> Names.isDigit(line.charAt(0)) ? CYAN : NORMAL_COLORS.get(line.charAt(0)),
                                    options,
                                    context));
        }
        return !edits.isEmpty();
    }

    private static String paint(
            String text, Function<String, @Nullable String> colorOfLine, Options options, Context context) {
        if (!Colors.areOn(context, options, "auto").orElseThrow()) {
            return text;
        }
        StringBuilder out = new StringBuilder();
        for (String line : Text.lines(text, context)) {
            String color = line.isEmpty() ? null : colorOfLine.apply(line);
            out.append(color == null ? line : "\033[" + color + "m" + line + "\033[0m")
                    .append('\n');
        }
        return out.toString();
    }

    private static List<String> lines(String path, Options options, Context context) {
        List<String> lines =
                options.has("N") && !path.equals("-") && !context.files().exists(path)
                        ? List.of()
                        : UnifiedDiff.linesWithEnds(readText(context, path), context);
        context.spend(4 * lines.size());
        context.charge(lines.stream().mapToLong(line -> 10L * line.length()).sum());
        return lines;
    }

    private static List<String> comparable(List<String> lines, Options options) {
        CharMatcher space = CharMatcher.whitespace();
        return lines.stream()
                .map(line -> options.has("i") ? Texts.lowerCase(line) : line)
                .map(line -> options.has("w")
                        ? space.removeFrom(line)
                        : options.has("b") ? space.collapseFrom(line.stripTrailing(), ' ') : line)
                .toList();
    }

    private static String label(String path, int side, Options options, Context context) {
        long modified = context.files()
                .find(path)
                .filter(Inode::isRegular)
                .map(Inode::modifiedMillis)
                .orElse(context.now());
        return side < options.values("label").size()
                ? options.values("label").get(side)
                : context.isApplet() ? path : path + "\t" + Strftime.format("%F %T.%N %z", modified, context);
    }

    private static String normalFormat(List<String> before, List<String> after, List<LineDiff.Edit> edits) {
        StringBuilder out = new StringBuilder();
        for (LineDiff.Edit edit : edits) {
            char letter = edit.oldStart() == edit.oldEnd() ? 'a' : edit.newStart() == edit.newEnd() ? 'd' : 'c';
            out.append(range(edit.oldStart(), edit.oldEnd()))
                    .append(letter)
                    .append(range(edit.newStart(), edit.newEnd()))
                    .append('\n');
            UnifiedDiff.appendLines("< ", before.subList(edit.oldStart(), edit.oldEnd()), out);
            out.append(letter == 'c' ? "---\n" : "");
            UnifiedDiff.appendLines("> ", after.subList(edit.newStart(), edit.newEnd()), out);
        }
        return out.toString();
    }

    private static String range(int start, int end) {
        return end - start > 1 ? (start + 1) + "," + end : Integer.toString(end);
    }
}
