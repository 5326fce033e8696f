package dev.kubesim.engine.shell.utility.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The ustar format of POSIX, plain or gzipped, for files, directories and symbolic links. */
final class TarFormat {
    private static final int BLOCK = 512;
    private static final int NAME_LENGTH = 100;
    private static final int MODE = 100;
    private static final int UID = 108;
    private static final int GID = 116;
    private static final int SIZE = 124;
    private static final int MODIFIED = 136;
    private static final int CHECKSUM = 148;
    private static final int TYPE = 156;
    private static final int LINK = 157;
    private static final int MAGIC = 257;
    private static final int PREFIX = 345;
    private static final int PREFIX_LENGTH = 155;
    private static final String TOO_LARGE = "an archive holds at most " + (Volumes.MAX_FILE_BYTES >> 20) + " MiB";
    private static final String NOT_AN_ARCHIVE = "This does not look like a tar archive";

    /** A directory's name ends with a slash. */
    record Member(String name, Inode inode) {}

    private TarFormat() {}

    static Bytes write(List<Member> members, boolean compresses, Work work) {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        for (Member member : members) {
            Bytes content = member.inode().isRegular() ? member.inode().content() : Bytes.EMPTY;
            work.charge(3000 + (compresses ? 30L : 2) * (BLOCK + content.size()));
            archive.writeBytes(header(member, content.size()));
            archive.writeBytes(Arrays.copyOf(content.toArray(), padded(content.size())));
            if (archive.size() + 2 * BLOCK > Volumes.MAX_FILE_BYTES) {
                throw new BadInputException(TOO_LARGE);
            }
        }
        archive.writeBytes(new byte[2 * BLOCK]);
        return Bytes.copyOf(compresses ? compress(archive.toByteArray()) : archive.toByteArray());
    }

    static List<Member> read(Bytes stored, Work work) {
        boolean isCompressed = stored.size() > 2 && (stored.at(0) & 0xFF) == 0x1F && (stored.at(1) & 0xFF) == 0x8B;
        Bytes archive = isCompressed ? expand(stored) : stored;
        work.charge(isCompressed ? 20L * stored.size() + 4L * archive.size() : 0);
        List<Member> members = new ArrayList<>();
        int offset = 0;
        while (offset + BLOCK <= archive.size() && archive.at(offset) != 0) {
            work.charge(1500);
            Bytes header = archive.slice(offset, offset + BLOCK);
            if (!text(header, MAGIC, 5).equals("ustar")) {
                throw new BadInputException(NOT_AN_ARCHIVE);
            }
            long size = number(header, SIZE, 12);
            offset += BLOCK;
            if (offset + size > archive.size()) {
                throw new BadInputException("Unexpected EOF in archive");
            }
            // Extended headers carry finer times and attributes than a lab's files have.
            if (header.at(TYPE) != 'x' && header.at(TYPE) != 'g') {
                members.add(member(header, archive.slice(offset, offset + (int) size)));
            }
            offset += padded((int) size);
        }
        if (archive.size() < BLOCK) {
            throw new BadInputException(NOT_AN_ARCHIVE);
        }
        return members;
    }

    private static Member member(Bytes header, Bytes content) {
        String prefix = text(header, PREFIX, PREFIX_LENGTH);
        String name = (prefix.isEmpty() ? "" : prefix + "/") + text(header, 0, NAME_LENGTH);
        int mode = (int) number(header, MODE, 8) & 07777;
        Inode inode = switch (header.at(TYPE)) {
            case '0', 0 -> Inode.file(content, mode);
            case '2' -> Inode.symlink(text(header, LINK, NAME_LENGTH));
            case '5' -> Inode.directory(mode);
            default ->
                throw new BadInputException(name + ": only ustar files, directories and symbolic links are supported");
        };
        return new Member(name, inode.modifiedAt(number(header, MODIFIED, 12) * 1000));
    }

    private static byte[] header(Member member, int size) {
        Inode inode = member.inode();
        String name = member.name();
        int split = name.length() > NAME_LENGTH ? name.indexOf('/', name.length() - NAME_LENGTH - 1) : -1;
        byte[] header = new byte[BLOCK];
        put(header, PREFIX, PREFIX_LENGTH, name.substring(0, Math.max(split, 0)));
        put(header, 0, NAME_LENGTH, name.substring(split + 1));
        putNumber(header, MODE, 7, inode.mode());
        putNumber(header, UID, 7, inode.uid());
        putNumber(header, GID, 7, inode.gid());
        putNumber(header, SIZE, 11, size);
        putNumber(header, MODIFIED, 11, inode.modifiedMillis() / 1000);
        put(header, TYPE, 1, inode.isDirectory() ? "5" : inode.isSymlink() ? "2" : "0");
        put(header, LINK, NAME_LENGTH, inode.isSymlink() ? inode.content().text() : "");
        put(header, MAGIC, 8, "ustar\0" + "00");
        put(header, CHECKSUM, 8, " ".repeat(8));
        putNumber(
                header,
                CHECKSUM,
                7,
                IntStream.range(0, BLOCK).map(index -> header[index] & 0xFF).sum());
        return header;
    }

    private static void put(byte[] header, int offset, int length, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length > length) {
            throw new BadInputException(text + ": too long for the ustar format");
        }
        System.arraycopy(bytes, 0, header, offset, bytes.length);
    }

    private static void putNumber(byte[] header, int offset, int digits, long value) {
        put(header, offset, digits, Strings.padStart(Long.toOctalString(value), digits, '0'));
    }

    private static String text(Bytes header, int offset, int length) {
        int end = offset;
        while (end < offset + length && header.at(end) != 0) {
            end++;
        }
        return header.slice(offset, end).text();
    }

    private static long number(Bytes header, int offset, int length) {
        Long value = Longs.tryParse(text(header, offset, length).strip(), 8);
        if (value == null || value < 0) {
            throw new BadInputException(NOT_AN_ARCHIVE);
        }
        return value;
    }

    private static int padded(int size) {
        return (size + BLOCK - 1) / BLOCK * BLOCK;
    }

    private static byte[] compress(byte[] plain) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(compressed)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return compressed.toByteArray();
    }

    private static Bytes expand(Bytes compressed) {
        try (GZIPInputStream in = new GZIPInputStream(new ByteArrayInputStream(compressed.toArray()))) {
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
