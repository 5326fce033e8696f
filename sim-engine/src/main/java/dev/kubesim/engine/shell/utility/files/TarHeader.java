package dev.kubesim.engine.shell.utility.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.text.Bytes;

/** The block that stands before each member of a tar archive. */
record TarHeader(Bytes block) {
    static final int BLOCK = 512;
    static final int NAME_LENGTH = 100;
    static final int MAX_ID = 07777777;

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
    private static final long MAX_SECONDS = 077777777777L;

    /** What does not fit its field is cut short, so {@link PaxRecords} must go before it. */
    static TarHeader of(String name, char type, Inode inode, int size) {
        byte[] block = new byte[BLOCK];
        put(block, 0, name);
        putNumber(block, MODE, 7, inode.mode());
        putNumber(block, UID, 7, Ints.constrainToRange(inode.uid(), 0, MAX_ID));
        putNumber(block, GID, 7, Ints.constrainToRange(inode.gid(), 0, MAX_ID));
        putNumber(block, SIZE, 11, size);
        putNumber(block, MODIFIED, 11, Longs.constrainToRange(inode.modifiedMillis() / 1000, 0, MAX_SECONDS));
        block[TYPE] = (byte) type;
        put(block, LINK, inode.isSymlink() ? inode.content().text() : "");
        put(block, MAGIC, "ustar\0" + "00");
        put(block, CHECKSUM, " ".repeat(8));
        putNumber(block, CHECKSUM, 7, new TarHeader(Bytes.copyOf(block)).sum());
        return new TarHeader(Bytes.copyOf(block));
    }

    boolean isEnd() {
        return block.equals(Bytes.copyOf(new byte[BLOCK]));
    }

    boolean isSound() {
        return number(CHECKSUM, 8) == sum() && size() >= 0 && number(MODE, 8) >= 0;
    }

    /** GNU's own format has another magic, and keeps times where ustar has the start of the name. */
    String name() {
        String prefix = text(MAGIC, 6).equals("ustar") ? text(PREFIX, PREFIX_LENGTH) : "";
        return (prefix.isEmpty() ? "" : prefix + "/") + text(0, NAME_LENGTH);
    }

    char type() {
        return (char) block.at(TYPE);
    }

    String link() {
        return text(LINK, NAME_LENGTH);
    }

    int mode() {
        return (int) number(MODE, 8) & 07777;
    }

    long size() {
        return number(SIZE, 12);
    }

    /** The checksum's own field counts as spaces. */
    private int sum() {
        int sum = 0;
        for (int index = 0; index < BLOCK; index++) {
            sum += index >= CHECKSUM && index < TYPE ? ' ' : block.at(index);
        }
        return sum;
    }

    private String text(int offset, int length) {
        int end = offset;
        while (end < offset + length && block.at(end) != 0) {
            end++;
        }
        return block.slice(offset, end).text();
    }

    /** Negative if the field holds none. */
    private long number(int offset, int length) {
        return requireNonNullElse(Longs.tryParse(text(offset, length).strip(), 8), -1L);
    }

    private static void put(byte[] block, int offset, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        System.arraycopy(bytes, 0, block, offset, Math.min(bytes.length, NAME_LENGTH));
    }

    private static void putNumber(byte[] block, int offset, int digits, long value) {
        put(block, offset, Strings.padStart(Long.toOctalString(value), digits, '0'));
    }
}
