package dev.kubesim.engine.shell.utility.files;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Descriptors;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Locale;
import java.util.function.IntSupplier;

/** What comes from a device and is thrown away, or is too long to keep, takes its time and its room but is never made. */
final class Dd extends Utility {
    private static final long KEPT_PER_STEP = 4 << 20;
    private static final long UNKEPT_PER_STEP = 256 << 20;

    /** Ours: the speeds of a disk and of memory. */
    private static final long WRITTEN_PER_MILLISECOND = 500 << 10;

    private static final long DISCARDED_PER_MILLISECOND = 10 << 20;
    private static final long BLOCKS_PER_MILLISECOND = 2000;
    private static final long NOTICEABLE_BUFFER = 1 << 20;

    /** @param copied below zero while input is skipped */
    @Stored("dd")
    private record Copying(int input, int output, long copied) {
        Copying plus(long bytes) {
            return new Copying(input, output, copied + bytes);
        }
    }

    Dd() {
        super("dd", "Copy bytes: if=, of=, bs=, count=, skip=, seek=, conv=notrunc, status=", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        DdOperands asked = DdOperands.parse(context, options.operands());
        Copying state = context.state(Copying.class).orElse(null);
        if (state == null) {
            return begin(context, asked);
        }
        Input input = context.descriptors().input(state.input());
        if (state.copied() >= asked.limit() || input.isAtEnd()) {
            return report(context, asked, Math.max(0, state.copied()), false);
        }
        try {
            return copy(context, asked, state, input);
        } catch (FileException e) {
            String file = asked.output().orElse("standard output");
            boolean isPlainCopy = !context.isApplet() && asked.block() == DdOperands.DEFAULT_BLOCK;
            context.stderr()
                    .println("dd: " + (isPlainCopy ? "writing to '" : "error writing '") + file + "': "
                            + e.reason().text());
            return report(context, asked, state.copied(), true);
        }
    }

    private static Step begin(Context context, DdOperands asked) {
        Descriptors table = context.descriptors();
        int input = asked.input()
                .map(path -> open(context, path, () -> table.openForReading(path)))
                .orElse(0);
        boolean keepsAll = asked.flags().contains("conv=notrunc");
        int output = asked.output()
                .map(path -> open(context, path, () -> table.openForWriting(path, keepsAll || asked.seek() > 0)))
                .orElse(1);
        if (asked.output().isPresent()
                && table.isFile(output)
                && !(keepsAll && asked.flags().contains("oflag=append"))) {
            seek(context, asked, output, keepsAll);
        }
        if (table.input(input).isEndless() && asked.block() >= NOTICEABLE_BUFFER && asked.limit() > 0) {
            context.holdMemory(asked.block(), 0);
        }
        return Step.proceed(new Copying(input, output, table.input(input).isEndless() ? 0 : -asked.skip()));
    }

    private static int open(Context context, String path, IntSupplier opening) {
        try {
            return opening.getAsInt();
        } catch (FileException e) {
            throw new BadInputException(
                    (context.isApplet() ? "can't open '" : "failed to open '") + path + "': "
                            + e.reason().text(),
                    e);
        }
    }

    /** A descriptor writes at its file's end, so the file is made to end where the copy starts. */
    private static void seek(Context context, DdOperands asked, int output, boolean keepsAll) {
        String path = asked.output().orElseThrow();
        long size = context.files().stat(path).size();
        if (keepsAll && size >= asked.seek()) {
            return;
        } else if (asked.seek() > Volumes.MAX_FILE_BYTES) {
            throw new NotSimulatedException("writing after a long hole is not simulated");
        } else if (size > asked.seek()) {
            context.files().write(path, context.files().read(path).slice(0, (int) asked.seek()));
        } else {
            context.descriptors().writeZeros(output, asked.seek() - size, false);
        }
    }

    private static Step copy(Context context, DdOperands asked, Copying state, Input input) {
        Descriptors table = context.descriptors();
        long left = asked.limit() - Math.max(0, state.copied());
        if (input.isEndless() && table.isDiscarding(state.output())) {
            if (asked.limit() == Long.MAX_VALUE) {
                return Step.burn(context, state);
            }
            context.keepBusy(left / DISCARDED_PER_MILLISECOND + left / asked.block() / BLOCKS_PER_MILLISECOND);
            return Step.proceed(state.plus(left));
        }
        long inTheWay = bytesInTheWay(context, asked, state);
        if (inTheWay > 0) {
            Bytes patch = input.read(Ints.saturatedCast(Math.min(left, inTheWay)));
            overwrite(context, asked.output().orElseThrow(), (int) inTheWay, patch);
            return patch.isEmpty()
                    ? Step.await(Wait.input(state.input(), Wait.Need.SOME), state)
                    : Step.proceed(state.plus(patch.size()));
        }
        boolean isUnkept = input.isEndless() && asked.limit() > Volumes.MAX_FILE_BYTES && !context.isInTerminal();
        if (table.isFile(state.output()) && (input.isZeros() || isUnkept)) {
            return Step.proceed(state.plus(fill(
                    context, state.output(), Math.min(left, isUnkept ? UNKEPT_PER_STEP : KEPT_PER_STEP), isUnkept)));
        }
        Bytes bytes = input.read(Ints.saturatedCast(state.copied() < 0 ? -state.copied() : left));
        if (state.copied() >= 0) {
            table.output(state.output()).write(bytes);
        }
        Copying next = state.plus(bytes.size());
        return next.copied() >= asked.limit()
                ? Step.proceed(next)
                : Step.await(Wait.input(state.input(), Wait.Need.SOME), next);
    }

    /** What conv=notrunc has left in the file after the place that the copy has reached. */
    private static long bytesInTheWay(Context context, DdOperands asked, Copying state) {
        boolean keepsRest = asked.flags().contains("conv=notrunc")
                && !asked.flags().contains("oflag=append")
                && context.descriptors().isFile(state.output())
                && state.copied() >= 0;
        return asked.output()
                .filter(path -> keepsRest)
                .map(path -> context.files().stat(path).size() - asked.seek() - state.copied())
                .orElse(0L);
    }

    private static void overwrite(Context context, String path, int fromEnd, Bytes patch) {
        Bytes old = context.files().read(path);
        int start = Math.max(0, old.size() - fromEnd);
        context.spendOnBytes(old.size());
        context.files()
                .write(
                        path,
                        old.slice(0, start)
                                .plus(patch)
                                .plus(old.slice(Math.min(old.size(), start + patch.size()), old.size())));
    }

    /** Writes as much as fits in halving pieces, so that a full volume ends up full. */
    private static long fill(Context context, int output, long wanted, boolean isUnkept) {
        try {
            context.descriptors().writeZeros(output, wanted, isUnkept);
            context.keepBusy(wanted / WRITTEN_PER_MILLISECOND);
            return wanted;
        } catch (FileException e) {
            if (e.reason() != FileException.Reason.VOLUME_FULL || wanted <= 1) {
                throw e;
            }
            return fill(context, output, Long.highestOneBit(wanted - 1), isUnkept);
        }
    }

    private static Step report(Context context, DdOperands asked, long copied, boolean hasFailed) {
        long whole = copied / asked.block();
        String partial = copied % asked.block() == 0 ? "+0" : "+1";
        if (!asked.status().equals("none")) {
            context.stderr().println((hasFailed ? (whole + 1) + "+0" : whole + partial) + " records in");
            context.stderr().println(whole + (hasFailed && !context.isApplet() ? "+0" : partial) + " records out");
            if (!asked.status().equals("noxfer")) {
                context.stderr().println(transfer(context, copied));
            }
        }
        return Step.exit(hasFailed ? 1 : 0);
    }

    private static String transfer(Context context, long bytes) {
        double seconds = (double) Math.max(1, context.now() - context.startMillis()) / 1000;
        long rate = (long) ((double) bytes / seconds);
        if (context.isApplet()) {
            return String.format(
                    Locale.ROOT,
                    "%d bytes (%sB) copied, %f seconds, %sB/s",
                    bytes,
                    Numbers.roundedSize(bytes),
                    seconds,
                    Numbers.roundedSize(rate));
        }
        String sizes =
                bytes < 1000 ? "" : " (" + scaled(bytes, 1000) + (bytes < 1024 ? "" : ", " + scaled(bytes, 1024)) + ")";
        return bytes + (bytes == 1 ? " byte" : " bytes") + sizes + " copied, " + seconds + " s, " + scaled(rate, 1000)
                + "/s";
    }

    /** As "1.0 kB" or "10 MiB". */
    private static String scaled(long bytes, int base) {
        double amount = (double) bytes / base;
        int power = 0;
        for (; amount >= base; power++) {
            amount /= base;
        }
        return String.format(
                Locale.ROOT,
                amount < 9.95 ? "%.1f %s" : "%.0f %s",
                amount,
                base == 1000 ? "kMGTPE".charAt(power) + "B" : "KMGTPE".charAt(power) + "iB");
    }
}
