package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** A running {@code tar -x} or {@code tar -t}. It acts on each member as soon as that has arrived. */
@Stored("tar-unpacker")
final class TarUnpacker {
    private enum Stage {
        /** It does not know yet whether the archive is compressed. */
        OPENING,
        READING,
        /** GNU's reads on to the end of the record, and BusyBox's to the end of its input. */
        DRAINING,
        FINISHING
    }

    private final TarReader reader = new TarReader();
    private final TarListing listing = new TarListing();
    private final TarExtraction extraction = new TarExtraction();
    private final SortedSet<String> announced = new TreeSet<>();

    /** The operands that no member has matched yet. */
    private final List<String> missing = new ArrayList<>();

    private Stage stage = Stage.OPENING;
    private int descriptor;
    private long drained;
    private boolean hasFailed;

    static TarUnpacker start(Context context, Options options) {
        TarUnpacker unpacker = new TarUnpacker();
        unpacker.missing.addAll(options.operands());
        String file = options.value("f").orElse("-");
        try {
            unpacker.descriptor = file.equals("-") ? 0 : context.descriptors().openForReading(file);
        } catch (FileException e) {
            throw Tar.cannotOpen(file, e, context);
        }
        Tar.enterFolder(context, options);
        return unpacker;
    }

    Step run(Context context, Options options) {
        TarExtraction.Owners owners = new TarExtraction.Owners(context);
        do {
            Input input = context.descriptors().input(descriptor);
            boolean goesOn = switch (stage) {
                case OPENING -> open(input, context);
                case READING -> read(input, owners, context, options);
                case DRAINING -> drain(input, context);
                case FINISHING -> extraction.finishOne(context);
            };
            if (!goesOn) {
                return stage == Stage.FINISHING
                        ? exit(context)
                        : Step.await(
                                Wait.input(
                                        descriptor,
                                        stage == Stage.OPENING && isCompressed(input) ? Wait.Need.ALL : Wait.Need.SOME),
                                this);
            }
        } while (!context.shouldYield());
        return Step.proceed(this);
    }

    private boolean open(Input input, Context context) {
        if (!input.isComplete() && !input.isEndless() && (input.peek(1).isEmpty() || isCompressed(input))) {
            return false;
        } else if (isCompressed(input)) {
            Bytes stored = input.read();
            context.charge(20L * stored.size());
            Bytes plain = TarFormat.expand(stored);
            context.charge(4L * plain.size());
            descriptor = context.descriptors().openContent(plain);
        }
        stage = Stage.READING;
        return true;
    }

    /** No name begins with gzip's first byte. */
    private static boolean isCompressed(Input input) {
        Bytes first = input.peek(1);
        return !first.isEmpty() && first.at(0) == TarFormat.GZIP_FIRST_BYTE;
    }

    private boolean read(Input input, TarExtraction.Owners owners, Context context, Options options) {
        TarReader.Finding finding = reader.advance(input, context);
        boolean isFirstBlock = reader.position() <= TarHeader.BLOCK;
        if (context.isApplet()) {
            switch (finding) {
                case DAMAGE -> throw new BadInputException("invalid tar magic");
                case SHORT_HEADER, SHORT_CONTENT -> throw new BadInputException("short read");
                default -> {}
            }
        }
        switch (finding) {
            case NOTHING_YET, PROGRESS -> {}
            case MEMBER -> take(reader.takeMember(context), owners, context, options);
            case END -> stage = Stage.DRAINING;
            case DAMAGE, SHORT_HEADER -> {
                if (isFirstBlock) {
                    fail("This does not look like a tar archive", context);
                }
                if (finding == TarReader.Finding.DAMAGE) {
                    fail("Skipping to next header", context);
                } else {
                    stage = Stage.DRAINING;
                }
            }
            case SHORT_CONTENT -> {
                if (options.has("x")) {
                    fail("Unexpected EOF in archive", context);
                }
                throw Tar.fatal("Unexpected EOF in archive");
            }
        }
        return finding != TarReader.Finding.NOTHING_YET;
    }

    private boolean drain(Input input, Context context) {
        // The block that it has read is the first of the two that end an archive.
        int rest = TarHeader.BLOCK + Math.floorMod(-reader.position() - TarHeader.BLOCK, TarFormat.GNU_RECORD_BYTES);
        boolean readsAll = context.isApplet() && !input.isEndless();
        int taken = input.read(readsAll ? Integer.MAX_VALUE : (int) (rest - drained))
                .size();
        drained += taken;
        if (input.isAtEnd() || (!readsAll && drained == rest)) {
            stage = Stage.FINISHING;
        }
        return stage == Stage.FINISHING || taken > 0;
    }

    private void take(TarMember member, TarExtraction.Owners owners, Context context, Options options) {
        context.spend(1 + options.operands().size());
        String whole = FilePaths.absolute("/", member.name());
        List<String> wanted = new ArrayList<>();
        for (String operand : options.operands()) {
            context.charge(300 + 30L * (operand.length() + member.name().length()) + 20L * missing.size());
            if (FilePaths.isWithin(whole, FilePaths.absolute("/", operand))) {
                wanted.add(operand);
                missing.removeIf(operand::equals);
            }
        }
        if ((wanted.isEmpty() && !options.operands().isEmpty())
                || TarNames.isExcluded(member.name(), options, context)) {
            return;
        }
        String name = TarNames.contained(member.name(), announced, context);
        if (options.has("t") && options.has("v")) {
            context.stdout().println(listing.lineOf(member, options.has("numeric-owner"), context));
        } else if (options.has("t") || options.has("v")) {
            (options.has("O") ? context.stderr() : context.stdout()).println(member.name());
        }
        if (options.has("t")) {
            return;
        } else if (options.has("O")) {
            context.stdout().write(member.inode().isRegular() ? member.inode().content() : Bytes.EMPTY);
        } else if (!context.isApplet() && FilePaths.components(member.name()).contains("..")) {
            fail(member.name() + ": Member name contains '..'", context);
        } else {
            extraction.extract(name, member, owners, context, options);
        }
    }

    private Step exit(Context context) {
        if (context.isApplet() && !missing.isEmpty()) {
            throw new BadInputException(missing.get(0) + ": not found in archive");
        }
        missing.forEach(name -> fail(name + ": Not found in archive", context));
        return Tar.exit(hasFailed || extraction.hasFailed(), context);
    }

    private void fail(String message, Context context) {
        hasFailed = true;
        Utility.complain(context, message);
    }
}
