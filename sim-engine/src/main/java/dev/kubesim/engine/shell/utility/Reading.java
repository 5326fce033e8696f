package dev.kubesim.engine.shell.utility;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import java.util.List;
import java.util.Optional;

/**
 * How far a filter has got through its files. A filter that must remember more extends it. Output keeps up with input,
 * so a filter can follow {@code kubectl get -w} or cut {@code yes} short.
 */
@Stored("reading")
public class Reading {
    private static final int CLOSED = -1;

    private int opened;
    private int descriptor = CLOSED;
    private boolean hasFailed;
    private boolean isFinished;
    private long lineNumber;
    private transient String line = "";
    private transient boolean isFresh;

    public static Reading of(Context context) {
        return context.state(Reading.class).orElseGet(Reading::new);
    }

    /** Makes sure that a file is open, unless none is left. One that cannot be opened is reported and skipped. */
    public final boolean nextFile(Context context, List<String> files) {
        isFresh = false;
        while (descriptor == CLOSED && opened < files.size()) {
            String name = files.get(opened++);
            try {
                descriptor = name.equals("-")
                        ? context.descriptors().save(0)
                        : context.descriptors().openForReading(name);
                lineNumber = 0;
                isFresh = true;
            } catch (FileException e) {
                hasFailed = true;
                reportFailure(context, e);
            }
        }
        isFinished = descriptor == CLOSED;
        return !isFinished;
    }

    protected void reportFailure(Context context, FileException failure) {
        Utility.complain(context, Utility.describe(failure, context));
    }

    /** Whether {@link #nextFile} has just opened it. */
    public final boolean isFresh() {
        return isFresh;
    }

    /** The place of the current file among the operands. */
    public final int fileIndex() {
        return opened - 1;
    }

    public final Input input(Context context) {
        return context.descriptors().input(descriptor);
    }

    /** Takes the current file's next line, if it has come and the slice has time for it. */
    public final boolean nextLine(Context context) {
        context.noteSetUp();
        Optional<String> next =
                context.shouldYield() ? Optional.empty() : input(context).readLine();
        if (next.isPresent()) {
            context.spend(1);
            line = next.get();
            context.charge(150 + 10L * line.length());
            lineNumber++;
        }
        return next.isPresent();
    }

    /** Takes the next line of any of the files. If there is none, either all {@link #isFinished} or it must pause. */
    public final boolean nextLine(Context context, List<String> files) {
        while (nextFile(context, files)) {
            if (nextLine(context)) {
                return true;
            } else if (!closeIfAtEnd(context)) {
                return false;
            }
        }
        return false;
    }

    /** Without its newline. */
    public final String line() {
        return line.endsWith("\n") ? line.substring(0, line.length() - 1) : line;
    }

    /** The line's newline, or "" if it had none. */
    public final String lineEnd() {
        return line.endsWith("\n") ? "\n" : "";
    }

    /** Counted from 1 in each file. */
    public final long lineNumber() {
        return lineNumber;
    }

    public final boolean closeIfAtEnd(Context context) {
        if (input(context).isAtEnd()) {
            closeFile(context);
        }
        return descriptor == CLOSED;
    }

    public final void closeFile(Context context) {
        context.descriptors().close(descriptor);
        descriptor = CLOSED;
    }

    public final boolean isFinished() {
        return isFinished;
    }

    public final boolean hasFailed() {
        return hasFailed;
    }

    public final Step awaitLine() {
        return Step.await(Wait.input(descriptor, Wait.Need.LINE), this);
    }

    public final Step awaitAll() {
        return Step.await(Wait.input(descriptor, Wait.Need.ALL), this);
    }

    public final Step awaitBytes() {
        return Step.await(Wait.input(descriptor, Wait.Need.SOME), this);
    }

    /** Exits if all has been read, with 1 if a file could not be; otherwise waits for the next line. */
    public final Step exitOrAwaitLine() {
        return isFinished ? Step.exit(hasFailed ? 1 : 0) : awaitLine();
    }
}
