package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Glob;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.shell.utility.Colors;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.shell.utility.Walk;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

final class Grep extends Utility {
    private static final String MATCH = "01;31";
    private static final String NUMBER = "32";
    private static final String FILE = "35";
    private static final String SEPARATOR = "36";

    @Stored("grep")
    private static final class Progress extends Reading {
        List<String> patterns = List.of();
        List<String> files = List.of();
        boolean isQuietAboutFiles;
        boolean hasSelected;
        boolean hasPrinted;
        long selectedInFile;
        long lastPrintedLine;
        int trailingLeft;
        final Deque<String> leading = new ArrayDeque<>();

        @Override
        protected void reportFailure(Context context, FileException failure) {
            if (!isQuietAboutFiles) {
                super.reportFailure(context, failure);
            }
        }
    }

    private final Regex.Dialect dialect;

    Grep(String name, Regex.Dialect dialect) {
        super(
                name,
                "Print the lines that match a pattern",
                "a|text A|after-context= B|before-context= c|count C|context= e|regexp= E|extended-regexp f|file= F|fixed-strings h|no-filename"
                        + " H|with-filename i|ignore-case l|files-with-matches L|files-without-match m|max-count= n|line-number o|only-matching"
                        + " P|perl-regexp q|quiet|silent r|R|recursive s|no-messages v|invert-match w|word-regexp x|line-regexp"
                        + " color|colour=? include= line-buffered");
        this.dialect = dialect;
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return countAsOption(arguments, "-C");
    }

    @Override
    protected int troubleExitCode() {
        return 2;
    }

    @Override
    protected Step run(Context context, Options options) {
        Progress progress = context.state(Progress.class).orElseGet(() -> begin(context, options));
        Regex.Dialect chosen = options.has("E")
                ? Regex.Dialect.EXTENDED
                : options.has("F") ? Regex.Dialect.FIXED : options.has("P") ? Regex.Dialect.PERL : dialect;
        Search search = new Search(
                context,
                options,
                progress,
                new LinePatterns(progress.patterns, chosen, options, context),
                isColored(context, options));
        while (progress.nextFile(context, progress.files)) {
            if (!search.searchFile()) {
                return progress.awaitLine();
            } else if (options.has("q") && progress.hasSelected) {
                return Step.exit(0);
            }
        }
        return Step.exit(progress.hasFailed() ? 2 : progress.hasSelected ? 0 : 1);
    }

    /** BusyBox's takes the option and does nothing. */
    private static boolean isColored(Context context, Options options) {
        return !context.isApplet() && Colors.areOn(context, options, "auto").orElseThrow(options::usage);
    }

    private static Progress begin(Context context, Options options) {
        Progress progress = new Progress();
        boolean isPatternAnOperand = !options.has("e") && !options.has("f");
        List<String> operands = options.operands(isPatternAnOperand ? 1 : 0);
        progress.patterns = Stream.concat(
                        (isPatternAnOperand ? operands.subList(0, 1) : options.values("e"))
                                .stream().map(pattern -> pattern + "\n"),
                        options.values("f").stream().map(file -> readText(context, file)))
                .flatMap(text -> Text.lines(text, context).stream())
                .toList();
        List<String> files = operands.subList(isPatternAnOperand ? 1 : 0, operands.size());
        List<Glob> included = options.values("include").stream()
                .map(pattern -> new Glob(pattern, context))
                .toList();
        progress.files = (options.has("r") ? below(files, context) : orStdin(files))
                .stream()
                        .filter(file -> !context.isApplet() || !context.files().isDirectory(file))
                        .filter(file -> included.isEmpty()
                                || included.stream().anyMatch(glob -> glob.matches(FilePaths.name(file))))
                        .toList();
        progress.isQuietAboutFiles = options.has("s");
        return progress;
    }

    private static List<String> below(List<String> roots, Context context) {
        FileAccess files = context.files();
        return (roots.isEmpty() ? List.of(".") : roots)
                .stream()
                        .flatMap(root -> files.isDirectory(root)
                                ? Walk.from(FilePaths.join(root, ""), context).stream()
                                        .filter(path -> files.find(path)
                                                .filter(Inode::isRegular)
                                                .isPresent())
                                : Stream.of(root))
                        .map(path -> roots.isEmpty() ? path.substring(2) : path)
                        .toList();
    }

    private record Search(
            Context context, Options options, Progress progress, LinePatterns patterns, boolean isColored) {
        /** Returns false if it must pause. */
        boolean searchFile() {
            if (progress.isFresh()) {
                progress.selectedInFile = 0;
                progress.lastPrintedLine = -1;
                progress.trailingLeft = 0;
                progress.leading.clear();
            }
            boolean needsOneOnly = options.has("q") || options.has("l") || options.has("L");
            int limit = needsOneOnly ? 1 : options.count("m", Integer.MAX_VALUE);
            while (progress.selectedInFile < limit || progress.trailingLeft > 0) {
                if (progress.nextLine(context)) {
                    examine(progress.line(), progress.selectedInFile < limit, !needsOneOnly && !options.has("c"));
                } else if (progress.input(context).isAtEnd()) {
                    break;
                } else {
                    return false;
                }
            }
            progress.closeFile(context);
            if (options.has("l") ? progress.selectedInFile > 0 : options.has("L") && progress.selectedInFile == 0) {
                context.stdout().println(paint(fileName(), FILE));
            } else if (options.has("c") && !needsOneOnly) {
                context.stdout().println(filePrefix(':') + progress.selectedInFile);
            }
            return true;
        }

        private void examine(String line, boolean maySelect, boolean prints) {
            List<LinePatterns.Span> matches = patterns.matches(line, options.has("o"));
            boolean isSelected = maySelect && matches.isEmpty() == options.has("v");
            progress.selectedInFile += isSelected ? 1 : 0;
            progress.hasSelected |= isSelected;
            if (!prints) {
                return;
            } else if (options.has("o")) {
                matches.stream()
                        .map(span -> line.substring(span.start(), span.end()))
                        .filter(match -> isSelected && !match.isEmpty())
                        .forEach(match -> print(paint(match, MATCH), progress.lineNumber(), ':'));
            } else if (isSelected) {
                while (!progress.leading.isEmpty()) {
                    long number = progress.lineNumber() - progress.leading.size();
                    print(highlight(progress.leading.remove(), false), number, '-');
                }
                print(highlight(line, true), progress.lineNumber(), ':');
                progress.trailingLeft = options.count("A", options.count("C", 0));
            } else if (progress.trailingLeft > 0) {
                progress.trailingLeft--;
                print(highlight(line, false), progress.lineNumber(), '-');
            } else {
                progress.leading.add(line);
                if (progress.leading.size() > options.count("B", options.count("C", 0))) {
                    progress.leading.remove();
                }
            }
        }

        private void print(String text, long number, char separator) {
            boolean hasContext = !options.has("o") && (options.has("A") || options.has("B") || options.has("C"));
            if (hasContext && progress.hasPrinted && number != progress.lastPrintedLine + 1) {
                context.stdout().println(paint("--", SEPARATOR));
            }
            progress.hasPrinted = true;
            progress.lastPrintedLine = number;
            context.stdout()
                    .println(filePrefix(separator)
                            + (options.has("n")
                                    ? paint(Long.toString(number), NUMBER) + paint(String.valueOf(separator), SEPARATOR)
                                    : "")
                            + text);
        }

        private String filePrefix(char separator) {
            context.charge(
                    options.has("r") && progress.files.size() == 1
                            ? 10L * options.operands().size()
                            : 0);
            boolean hasSeveral = progress.files.size() > 1
                    || (options.has("r") && !options.operands().containsAll(progress.files));
            return options.has("H") || (hasSeveral && !options.has("h"))
                    ? paint(fileName(), FILE) + paint(String.valueOf(separator), SEPARATOR)
                    : "";
        }

        /** With {@code -v} it is the lines around the selected ones that match. */
        private String highlight(String line, boolean isSelected) {
            if (!isColored || isSelected == options.has("v")) {
                return line;
            }
            StringBuilder out = new StringBuilder();
            int copied = 0;
            for (LinePatterns.Span span : patterns.matches(line, true)) {
                out.append(line.substring(copied, span.start()))
                        .append(paint(line.substring(span.start(), span.end()), MATCH));
                copied = span.end();
            }
            return out.append(line, copied, line.length()).toString();
        }

        private String paint(String text, String color) {
            return isColored && !text.isEmpty() ? "\033[" + color + "m\033[K" + text + "\033[m\033[K" : text;
        }

        private String fileName() {
            String name = progress.files.get(progress.fileIndex());
            return name.equals("-") ? "(standard input)" : name;
        }
    }
}
