package dev.kubesim.engine.shell.utility.files;

import static dev.kubesim.engine.shell.utility.files.TarHeader.BLOCK;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.kernel.Gzip;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Tar archives of files, directories and symbolic links, plain or gzipped. It writes POSIX's format, and also reads GNU's.
 *
 * <p>Commons Compress 1.28 does not fit a lab: it reads the host's {@code user.name} for every member, and overflows the
 * stack on 10,000 extended headers in a row.
 */
final class TarFormat {
    private static final int MAX_NAME_LENGTH = 4096;
    private static final String TOO_LARGE = "an archive holds at most " + (Volumes.MAX_FILE_BYTES >> 20) + " MiB";
    private static final String NOT_AN_ARCHIVE = "This does not look like a tar archive";

    /** A directory's name ends with a slash. */
    record Member(String name, Inode inode) {}

    private TarFormat() {}

    static Bytes write(List<Member> members, boolean compresses, Work work) {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        for (Member member : members) {
            Inode inode = member.inode();
            Bytes extended = PaxRecords.write(whatDoesNotFit(member));
            Bytes content = inode.isRegular() ? inode.content() : Bytes.EMPTY;
            work.charge(6000 + (compresses ? 30L : 2) * (3 * BLOCK + extended.size() + content.size()));
            if (!extended.isEmpty()) {
                append(TarHeader.of("PaxHeaders", 'x', Inode.file(extended, 0644), extended.size()), extended, archive);
            }
            char type = inode.isDirectory() ? '5' : inode.isSymlink() ? '2' : '0';
            append(TarHeader.of(member.name(), type, inode, content.size()), content, archive);
        }
        archive.writeBytes(new byte[2 * BLOCK]);
        return Bytes.copyOf(compresses ? compress(archive.toByteArray()) : archive.toByteArray());
    }

    /** @param damage told of each stretch that is skipped because its header is damaged */
    static List<Member> read(Bytes stored, Consumer<String> damage, Work work) {
        boolean isCompressed = isCompressed(stored);
        Bytes archive = isCompressed ? expand(stored) : stored;
        work.charge((isCompressed ? 20L * stored.size() : 0) + 8L * archive.size());
        if (archive.size() < BLOCK) {
            damage.accept(NOT_AN_ARCHIVE);
        }
        List<Member> members = new ArrayList<>();
        Map<String, String> extended = new TreeMap<>();
        boolean isSkipping = false;
        for (int offset = BLOCK; offset <= archive.size(); offset += BLOCK) {
            TarHeader header = new TarHeader(archive.slice(offset - BLOCK, offset));
            if (header.isEnd()) {
                break;
            }
            boolean isSound = header.isSound();
            if (isSound) {
                if (offset + header.size() > archive.size()) {
                    throw new BadInputException("Unexpected EOF in archive");
                }
                Bytes content = archive.slice(offset, offset + (int) header.size());
                take(header, content, extended, work).ifPresent(members::add);
                offset += padded(content.size());
            } else if (!isSkipping) {
                if (offset == BLOCK) {
                    damage.accept(NOT_AN_ARCHIVE);
                }
                damage.accept("Skipping to next header");
                extended.clear();
            }
            isSkipping = !isSound;
        }
        return members;
    }

    /** Empty for a header that only adds to what {@code extended} says of the next member. */
    private static Optional<Member> take(TarHeader header, Bytes content, Map<String, String> extended, Work work) {
        switch (header.type()) {
            case 'x' -> PaxRecords.read(content, (key, value) -> extend(extended, key, value), work);
            case 'L', 'K' ->
                extend(
                        extended,
                        header.type() == 'L' ? "path" : "linkpath",
                        CharMatcher.is('\0').trimTrailingFrom(content.text()));
            // A global header holds a comment, or defaults for times and owners, which unpacking does not restore.
            case 'g' -> {}
            default -> {
                Member member = member(header, content, extended);
                extended.clear();
                return Optional.of(member);
            }
        }
        return Optional.empty();
    }

    private static void extend(Map<String, String> extended, String key, String value) {
        if (key.startsWith("GNU.sparse.")) {
            throw new NotSimulatedException("sparse members are not simulated");
        } else if (key.equals("path") || key.equals("linkpath")) {
            if (value.length() > MAX_NAME_LENGTH) {
                throw new BadInputException("a member's name has at most " + MAX_NAME_LENGTH + " characters");
            }
            extended.put(key, value);
        }
    }

    private static Member member(TarHeader header, Bytes content, Map<String, String> extended) {
        String name = extended.getOrDefault("path", header.name());
        Inode inode = switch (header.type()) {
            case '0', 0 -> name.endsWith("/") ? Inode.directory(header.mode()) : Inode.file(content, header.mode());
            case '2' -> Inode.symlink(extended.getOrDefault("linkpath", header.link()));
            case '5' -> Inode.directory(header.mode());
            default ->
                throw new NotSimulatedException(
                        "members other than files, directories and symbolic links are not simulated");
        };
        return new Member(name, inode);
    }

    private static Map<String, String> whatDoesNotFit(Member member) {
        Inode inode = member.inode();
        Map<String, String> records = new TreeMap<>();
        if (Bytes.utf8(member.name()).size() > TarHeader.NAME_LENGTH) {
            extend(records, "path", member.name());
        }
        if (inode.isSymlink() && inode.content().size() > TarHeader.NAME_LENGTH) {
            extend(records, "linkpath", inode.content().text());
        }
        if (inode.uid() > TarHeader.MAX_ID || inode.gid() > TarHeader.MAX_ID) {
            records.put("uid", Integer.toString(inode.uid()));
            records.put("gid", Integer.toString(inode.gid()));
        }
        return records;
    }

    private static void append(TarHeader header, Bytes content, ByteArrayOutputStream archive) {
        archive.writeBytes(header.block().toArray());
        archive.writeBytes(Arrays.copyOf(content.toArray(), padded(content.size())));
        if (archive.size() + 2 * BLOCK > Volumes.MAX_FILE_BYTES) {
            throw new BadInputException(TOO_LARGE);
        }
    }

    private static int padded(int size) {
        return (size + BLOCK - 1) / BLOCK * BLOCK;
    }

    static byte[] compress(byte[] plain) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = Gzip.compressing(compressed)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return compressed.toByteArray();
    }

    static boolean isCompressed(Bytes stored) {
        return stored.size() > 2 && stored.at(0) == 0x1F && stored.at(1) == 0x8B;
    }

    static Bytes expand(Bytes compressed) {
        try (InputStream in = Gzip.expanding(compressed)) {
            byte[] plain = in.readNBytes(Volumes.MAX_FILE_BYTES + 1);
            if (plain.length > Volumes.MAX_FILE_BYTES) {
                throw new BadInputException(TOO_LARGE);
            }
            return Bytes.copyOf(plain);
        } catch (IOException e) {
            throw new BadInputException("gzip: the compressed data is damaged", e);
        }
    }
}
