package dev.kubesim.engine.shell.utility;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.BareUsage;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.LaunchException;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.RealTool;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A program with GNU-style options. One that it does not declare is refused, never ignored. */
public abstract class Utility implements Program {
    private final String name;
    private final String summary;
    private final String specification;

    /** The specification is in the form that {@link Options} describes. */
    protected Utility(String name, String summary, String specification) {
        this.name = name;
        this.summary = summary;
        this.specification = specification;
    }

    public final String name() {
        return name;
    }

    public final String summary() {
        return summary;
    }

    @Override
    public final List<String> optionNames() {
        return Options.describe(specification);
    }

    @Override
    public final Step run(Context context) {
        if (context.arguments().equals(List.of("--help")) && context.isApplet()) {
            context.stderr().println(RealTool.of(context).usage() + "\n\n" + summary);
            return Step.exit(0);
        } else if (context.arguments().equals(List.of("--help"))) {
            context.stdout()
                    .println(name + ": " + summary
                            + (optionNames().isEmpty() ? "" : "\nOptions: " + String.join(" ", optionNames())));
            return Step.exit(0);
        }
        try {
            return run(context, RealTool.of(context).parse(specification, normalize(context, context.arguments())));
        } catch (LaunchException e) {
            context.stderr().println(name + ": " + explain(e, context));
            return Step.exit(e.exitCode());
        } catch (NotSimulatedException e) {
            context.notice(name + ": " + e.getMessage());
            return Step.exit(trouble(context));
        } catch (FileException e) {
            complain(context, describe(e, context));
            return Step.exit(trouble(context));
        } catch (BareUsage e) {
            context.stderr().println(requireNonNull(e.getMessage()));
            return Step.exit(trouble(context));
        } catch (BadInputException e) {
            complain(context, requireNonNull(e.getMessage()));
            return Step.exit(trouble(context));
        }
    }

    @Override
    public final List<String> complete(Context context) {
        List<String> words = context.arguments();
        return words.get(words.size() - 1).startsWith("-") ? optionNames() : List.of();
    }

    /** The command line of a program that is no utility, read as a utility's is. */
    public static Options options(Context context, String specification) {
        return RealTool.of(context).parse(specification, context.arguments());
    }

    /** Prints the message after the program's name, in the real program's words. */
    public static void complain(Context context, String message) {
        context.charge(RealTool.of(context).row().has("words") ? 50_000 + 100L * Math.min(message.length(), 1000) : 0);
        context.stderr().println(context.name() + ": " + RealTool.of(context).reword(message));
    }

    public static String describe(FileException failure, Context context) {
        return RealTool.of(context).failedOn(failure.path(), "FILE") + ": "
                + failure.reason().text();
    }

    @Override
    public final String explain(LaunchException failure, Context context) {
        return failure.inWordsOf(RealTool.of(context)::failedToRun);
    }

    protected abstract Step run(Context context, Options options);

    /** Rewrites old spellings, such as {@code head -5}, before the options are parsed. */
    protected List<String> normalize(List<String> arguments) {
        return arguments;
    }

    /** For one whose spellings differ between BusyBox's and the full program. */
    protected List<String> normalize(Context context, List<String> arguments) {
        return normalize(arguments);
    }

    protected int troubleExitCode() {
        return 1;
    }

    protected final int trouble(Context context) {
        return context.isApplet() ? RealTool.of(context).troubleExitCode() : troubleExitCode();
    }

    /** Acts on each operand. A failure is reported as "NAME: FAILURE 'OPERAND': reason", and the rest still go ahead. */
    protected final Step.Exit forEach(Context context, List<String> operands, String failure, Consumer<String> action) {
        int exitCode = 0;
        for (String operand : operands) {
            try {
                context.spend(2);
                context.charge(500);
                action.accept(operand);
            } catch (FileException e) {
                String subject =
                        RealTool.of(context).failedOn(operand, failure.isEmpty() ? "FILE" : failure + " 'FILE'");
                complain(context, subject + ": " + e.reason().text());
                exitCode = trouble(context);
            }
        }
        return new Step.Exit(exitCode);
    }

    /** As {@link #forEach}, and if recursive also on all that lies below each operand, but for links. */
    protected final Step forEachBelow(
            Context context, List<String> operands, boolean isRecursive, String failure, Consumer<String> action) {
        List<String> paths = new ArrayList<>();
        Step.Exit found = forEach(
                context,
                operands,
                "cannot access",
                root -> Walk.from(root, isRecursive ? Integer.MAX_VALUE : 0, context).stream()
                        .filter(path -> path.equals(root)
                                || !context.files().statLink(path).isSymlink())
                        .forEach(paths::add));
        FileAccess files = context.files();
        boolean missedSome = isRecursive
                && paths.stream().anyMatch(path -> files.isDirectory(path) && !files.permits(path, Inode.READ));
        return Step.exit(Math.max(
                missedSome ? 1 : found.code(),
                forEach(context, paths, failure, action).code()));
    }

    /** The operands, or "-" for standard input if there are none. */
    public static List<String> orStdin(List<String> operands) {
        return operands.isEmpty() ? List.of("-") : operands;
    }

    /** All of a file or of standard input. The step may be run again, as {@link Input#readToEnd} says. */
    public static Bytes readBytes(Context context, String operand) {
        Bytes content = operand.equals("-")
                ? context.stdin().readToEnd()
                : context.files().read(operand);
        context.spendOnBytes(content.size());
        return content;
    }

    public static String readText(Context context, String operand) {
        return Text.decode(readBytes(context, operand), context);
    }

    /** The lines of all the operands, or of standard input. */
    protected static List<String> readLines(Context context, List<String> operands) {
        List<String> lines = new ArrayList<>();
        orStdin(operands).forEach(operand -> lines.addAll(Text.lines(readText(context, operand), context)));
        context.spend(lines.size());
        return lines;
    }

    /** Turns {@code -5} into {@code -n5}, unless it is an option's value. */
    protected static List<String> countAsOption(List<String> arguments, String option) {
        List<String> words = new ArrayList<>();
        for (String word : arguments) {
            boolean isValue = List.of("-n", "-c", "-e", "--").contains(Iterables.getLast(words, ""));
            boolean isCount = word.length() > 1 && word.startsWith("-") && Names.isDigit(word.charAt(1));
            words.add(isCount && !isValue ? option + word.substring(1) : word);
        }
        return words;
    }

    /** Ends the options before a negative number. */
    protected static List<String> allowingNegativeNumbers(List<String> arguments) {
        List<String> words = new ArrayList<>(arguments);
        IntStream.range(0, words.size())
                .filter(index -> words.get(index).startsWith("-") && Numbers.isDecimal(words.get(index)))
                .findFirst()
                .ifPresent(index -> words.add(index, "--"));
        return words;
    }
}
