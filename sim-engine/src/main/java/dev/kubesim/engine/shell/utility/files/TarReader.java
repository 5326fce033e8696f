package dev.kubesim.engine.shell.utility.files;

import static dev.kubesim.engine.shell.utility.files.TarHeader.BLOCK;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes the members of a tar archive from a descriptor as they arrive, as part of a process's state. It reads POSIX's format
 * and GNU's.
 *
 * <p>Commons Compress 1.28 does not fit a lab: it cannot be suspended, and it reads the host's {@code user.name}.
 */
public final class TarReader {
    private static final int MAX_EXTENSION_BYTES = 1 << 20;
    private static final List<String> KEPT_KEYS = List.of("path", "linkpath", "uid", "gid", "uname", "gname", "mtime");

    /** Where an archive's bytes come from. */
    interface Source {
        Bytes read(int limit);

        boolean isAtEnd();
    }

    private record Arriving(Input input) implements Source {
        @Override
        public Bytes read(int limit) {
            return input.read(limit);
        }

        @Override
        public boolean isAtEnd() {
            return input.isAtEnd();
        }
    }

    /** What a call of {@link #advance} has come to. */
    public enum Finding {
        /** Wait for input. */
        NOTHING_YET,
        /** Something that needs no action; go on. */
        PROGRESS,
        /** Call {@link #takeMember}. */
        MEMBER,
        /** The first of a stretch of blocks that are no headers. */
        DAMAGE,
        END,
        /** The input ends within a header, or before the first. */
        SHORT_HEADER,
        SHORT_CONTENT
    }

    private final List<Bytes> pieces = new ArrayList<>();
    private final SortedMap<String, String> extended = new TreeMap<>();
    private int gathered;
    private long position;
    private boolean isSkipping;

    /** Of the member whose content is being gathered. */
    private @Nullable Bytes header;

    /** How much of the archive it has taken. */
    public long position() {
        return position;
    }

    /** Goes one header or one member's content further, at most. */
    public Finding advance(Input input, Work work) {
        return advance(new Arriving(input), work);
    }

    Finding advance(Source input, Work work) {
        work.charge(300);
        if (header == null) {
            return gather(BLOCK, input) ? meet(new TarHeader(takeGathered()), work) : atGap(input);
        }
        TarHeader current = new TarHeader(header);
        if (!gather(TarFormat.padded((int) current.contentSize()), input)) {
            return input.isAtEnd() ? Finding.SHORT_CONTENT : Finding.NOTHING_YET;
        } else if (!current.isExtension()) {
            return Finding.MEMBER;
        }
        Bytes content = takeContent(current);
        // A global header holds a comment, or defaults that no archiver in common use sets.
        if (current.type() == 'x') {
            PaxRecords.read(content, this::extend, work);
        } else if (current.type() != 'g') {
            extend(
                    current.type() == 'L' ? "path" : "linkpath",
                    CharMatcher.is('\0').trimTrailingFrom(Text.decode(content, work)));
        }
        return Finding.PROGRESS;
    }

    public TarMember takeMember(Work work) {
        TarHeader current = new TarHeader(requireNonNull(header));
        work.charge(3000 + 2L * gathered);
        Bytes content = takeContent(current);
        String name = extended.getOrDefault("path", current.name());
        String link = extended.getOrDefault("linkpath", current.link());
        Inode inode = switch (current.type()) {
            case '0', '7', 0 ->
                name.endsWith("/") ? Inode.directory(current.mode()) : Inode.file(content, current.mode());
            case '1' -> Inode.file(Bytes.EMPTY, current.mode());
            case '2' -> Inode.symlink(link);
            case '5' -> Inode.directory(current.mode());
            default ->
                throw new NotSimulatedException("members other than files, directories and links are not simulated");
        };
        Long seconds = Longs.tryParse(
                Splitter.on('.').splitToList(extended.getOrDefault("mtime", "")).get(0));
        TarMember member = new TarMember(
                name,
                inode.ownedBy(id("uid", current.uid()), id("gid", current.gid()))
                        .modifiedAt(1000 * TarHeader.withinRange(requireNonNullElse(seconds, current.seconds()))),
                current.type() == '1' ? link : "",
                extended.getOrDefault("uname", current.user()),
                extended.getOrDefault("gname", current.group()));
        extended.clear();
        return member;
    }

    private Finding atGap(Source input) {
        if (!input.isAtEnd()) {
            return Finding.NOTHING_YET;
        }
        return gathered == 0 && position > 0 ? Finding.END : Finding.SHORT_HEADER;
    }

    private Finding meet(TarHeader block, Work work) {
        work.charge(4000);
        boolean wasSkipping = isSkipping;
        if (block.isEnd()) {
            return Finding.END;
        }
        isSkipping = !block.isSound();
        if (isSkipping) {
            extended.clear();
            return wasSkipping ? Finding.PROGRESS : Finding.DAMAGE;
        } else if (block.contentSize() > (block.isExtension() ? MAX_EXTENSION_BYTES : Volumes.MAX_FILE_BYTES)) {
            throw new NotSimulatedException(extended.getOrDefault("path", block.name()) + ": "
                    + (block.isExtension()
                            ? "an extended header of more than " + (MAX_EXTENSION_BYTES >> 20)
                            : "a file of more than " + (Volumes.MAX_FILE_BYTES >> 20))
                    + " MiB is not simulated");
        }
        header = block.block();
        return Finding.PROGRESS;
    }

    private boolean gather(int wanted, Source input) {
        Bytes more = gathered < wanted ? input.read(wanted - gathered) : Bytes.EMPTY;
        // A writer of single bytes must not make a piece of each.
        if (!pieces.isEmpty() && pieces.get(pieces.size() - 1).size() < BLOCK) {
            pieces.set(pieces.size() - 1, pieces.get(pieces.size() - 1).plus(more));
        } else if (!more.isEmpty()) {
            pieces.add(more);
        }
        gathered += more.size();
        position += more.size();
        return gathered == wanted;
    }

    private Bytes takeContent(TarHeader of) {
        header = null;
        return takeGathered().slice(0, (int) of.contentSize());
    }

    private Bytes takeGathered() {
        Bytes whole = Bytes.join(pieces);
        pieces.clear();
        gathered = 0;
        return whole;
    }

    private void extend(String key, String value) {
        if (key.startsWith("GNU.sparse.")) {
            throw new NotSimulatedException("sparse members are not simulated");
        } else if (KEPT_KEYS.contains(key)) {
            if (value.length() > TarFormat.MAX_NAME_LENGTH) {
                throw new BadInputException("a member's name has at most " + TarFormat.MAX_NAME_LENGTH + " characters");
            }
            extended.put(key, value);
        }
    }

    private int id(String key, int inHeader) {
        return Math.max(0, requireNonNullElse(Ints.tryParse(extended.getOrDefault(key, "")), inHeader));
    }
}
