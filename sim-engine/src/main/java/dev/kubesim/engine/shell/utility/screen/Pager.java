package dev.kubesim.engine.shell.utility.screen;

import com.google.common.base.Strings;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.BareUsage;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.shell.utility.filters.Cat;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.stream.Stream;

/** {@code less} and {@code more}. On a screen they hand their text to the frontend, and anywhere else they only copy it. */
final class Pager extends Utility {
    private static final int MAX_BYTES = 4 << 20;
    /** How long it waits for the end of a pipe before it shows what has come. */
    private static final long PATIENCE_MILLIS = 1000;

    private static final String RULE = "::::::::::::::\n";

    @Stored("pager")
    private static final class Paging extends dev.kubesim.engine.shell.utility.Reading {
        Bytes text = Bytes.EMPTY;
        int keyboard = -1;

        @Override
        protected void reportFailure(Context context, FileException failure) {
            String path = failure.path();
            if (context.isApplet()) {
                super.reportFailure(context, failure);
            } else if (context.name().equals("more")) {
                context.stderr()
                        .println("more: cannot open " + path + ": "
                                + failure.reason().text());
            } else {
                context.stderr()
                        .println(
                                failure.reason() == FileException.Reason.IS_DIRECTORY
                                        ? path + " is a directory"
                                        : path + ": " + failure.reason().text());
            }
        }
    }

    Pager(String name, String specification) {
        super(name, "Page through files on a screen, or else print them", specification);
    }

    /** The first is that of one which only copies. */
    @Override
    public List<Class<?>> states() {
        return List.of(Cat.Progress.class, Paging.class);
    }

    @Override
    protected Step run(Context context, Options options) {
        if (options.operands().stream().anyMatch(operand -> operand.startsWith("+"))) {
            throw new NotSimulatedException("a command after + is not simulated");
        } else if (context.state(Object.class)
                .map(Cat.Progress.class::isInstance)
                .orElse(context.screen().isEmpty())) {
            return Cat.copy(context, orStdin(options.operands()));
        }
        ControllingTty tty = context.tty().orElseThrow();
        if (options.operands().isEmpty() && tty.isReadBy(0)) {
            throw new BareUsage(
                    name().equals("less")
                            ? "Missing filename (\"less --help\" for help)"
                            : "more: bad usage\nTry 'more --help' for more information.");
        }
        Paging paging = context.state(Paging.class).orElseGet(Paging::new);
        boolean isWhole = read(paging, orStdin(options.operands()), context);
        long showMillis = context.startMillis() + PATIENCE_MILLIS;
        if (!isWhole && (context.shouldYield() || context.now() < showMillis)) {
            return Step.await(
                    paging.input(context).untilMore().or(Wait.until(context.shouldYield() ? 0 : showMillis)), paging);
        }
        String text = format(paging.text, options, context);
        if (isWhole
                && paging.keyboard < 0
                && ((paging.hasFailed() && text.isEmpty())
                        || ((name().equals("more") || options.has("F")) && fits(text, context)))) {
            context.stdout().print(text);
            return Step.exit(paging.hasFailed() && name().equals("less") ? 1 : 0);
        }
        paging.keyboard = paging.keyboard < 0 ? tty.open() : paging.keyboard;
        // Ctrl-C stops what feeds it, and leaves the text to be read.
        context.signals().ignore(Signal.INT);
        Input keyboard = context.descriptors().input(paging.keyboard);
        if (!keyboard.read(1).isEmpty() || keyboard.isAtEnd()) {
            return Step.exit(0);
        }
        Wait key = Wait.typing(
                paging.keyboard,
                Reading.pager(
                        Stream.of("I", "i", "S")
                                .filter(options::has)
                                .map(" -"::concat)
                                .reduce(name(), String::concat),
                        options.operands().size() == 1 ? options.operands().get(0) : "",
                        text));
        return Step.await(isWhole ? key : key.or(paging.input(context).untilMore()), paging);
    }

    /** Returns whether it has all that it will show. */
    private static boolean read(Paging paging, List<String> files, Context context) {
        while (paging.text.size() <= MAX_BYTES && paging.nextFile(context, files)) {
            if (paging.isFresh() && files.size() > 1) {
                paging.text = paging.text.plus(Bytes.utf8(RULE + files.get(paging.fileIndex()) + "\n" + RULE));
            }
            Bytes more = paging.input(context).read(MAX_BYTES + 1);
            paging.text = paging.text.plus(more);
            if (paging.text.size() > MAX_BYTES) {
                String notice = "paging more than " + (MAX_BYTES >> 20) + " MiB is not simulated";
                context.noteNotice(context.name() + ": " + notice);
                paging.text = paging.text.slice(0, MAX_BYTES).plus(Bytes.utf8("\n" + Notices.PREFIX + notice + "\n"));
            } else if (!paging.closeIfAtEnd(context) && (more.isEmpty() || context.shouldYield())) {
                return false;
            }
        }
        return true;
    }

    private static String format(Bytes content, Options options, Context context) {
        String text = Text.decode(content, context);
        if (!options.has("s") && !options.has("N")) {
            return text;
        }
        StringBuilder out = new StringBuilder();
        List<String> lines = Text.lines(text, context);
        context.charge(100L * lines.size());
        for (int index = 0; index < lines.size(); index++) {
            if (!(options.has("s")
                    && index > 0
                    && lines.get(index).isEmpty()
                    && lines.get(index - 1).isEmpty())) {
                out.append(options.has("N") ? Strings.padStart(Integer.toString(index + 1), 7, ' ') + " " : "")
                        .append(lines.get(index))
                        .append('\n');
                Text.checkLength(out.length());
            }
        }
        return out.toString();
    }

    private static boolean fits(String text, Context context) {
        Window window = context.screen().orElse(Window.USUAL);
        return text.lines()
                        .limit(window.rows())
                        .mapToLong(line -> 1 + Math.max(0, line.length() - 1) / window.columns())
                        .sum()
                < window.rows();
    }
}
