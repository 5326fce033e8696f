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
    private static final int USER = 265;
    private static final int GROUP = 297;
    private static final int OWNER_LENGTH = 32;
    private static final int PREFIX = 345;
    private static final int PREFIX_LENGTH = 155;
    private static final long MAX_SECONDS = 077777777777L;

    /** What does not fit its field is cut short, so {@link PaxRecords} must go before it. */
    static TarHeader of(TarMember member, char type, int size) {
        Inode inode = member.inode();
        byte[] block = new byte[BLOCK];
        put(block, 0, member.name(), NAME_LENGTH);
        putNumber(block, MODE, 7, inode.mode());
        putNumber(block, UID, 7, Ints.constrainToRange(inode.uid(), 0, MAX_ID));
        putNumber(block, GID, 7, Ints.constrainToRange(inode.gid(), 0, MAX_ID));
        putNumber(block, SIZE, 11, size);
        putNumber(block, MODIFIED, 11, withinRange(inode.modifiedMillis() / 1000));
        block[TYPE] = (byte) type;
        put(block, LINK, member.target(), NAME_LENGTH);
        put(block, MAGIC, "ustar\0" + "00", 8);
        put(block, USER, member.user(), OWNER_LENGTH - 1);
        put(block, GROUP, member.group(), OWNER_LENGTH - 1);
        put(block, CHECKSUM, " ".repeat(8), 8);
        putNumber(block, CHECKSUM, 7, new TarHeader(Bytes.copyOf(block)).sum());
        return new TarHeader(Bytes.copyOf(block));
    }

    boolean isEnd() {
        return block.equals(Bytes.copyOf(new byte[BLOCK]));
    }

    boolean isSound() {
        return number(CHECKSUM, 8) == sum() && number(SIZE, 12) >= 0 && number(MODE, 8) >= 0;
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

    /** Nothing follows the header of a link or a directory, whatever size it gives. */
    long contentSize() {
        return type() >= '1' && type() <= '6' ? 0 : number(SIZE, 12);
    }

    /** Whether it only adds to what is known of the next member. */
    boolean isExtension() {
        return "xgLK".indexOf(type()) >= 0;
    }

    int uid() {
        return Ints.saturatedCast(number(UID, 8));
    }

    int gid() {
        return Ints.saturatedCast(number(GID, 8));
    }

    String user() {
        return text(USER, OWNER_LENGTH);
    }

    String group() {
        return text(GROUP, OWNER_LENGTH);
    }

    long seconds() {
        return number(MODIFIED, 12);
    }

    static long withinRange(long seconds) {
        return Longs.constrainToRange(seconds, 0, MAX_SECONDS);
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

    /** Negative if the field holds none. GNU's format has a large one in base 256, after a mark. */
    private long number(int offset, int length) {
        if (block.at(offset) == 0x80) {
            long value = 0;
            for (int index = offset + 1; index < offset + length; index++) {
                value = Math.min(value, 1L << 50) << 8 | block.at(index);
            }
            return value;
        }
        return requireNonNullElse(Longs.tryParse(text(offset, length).strip(), 8), -1L);
    }

    private static void put(byte[] block, int offset, String text, int length) {
        byte[] bytes = text.getBytes(UTF_8);
        System.arraycopy(bytes, 0, block, offset, Math.min(bytes.length, length));
    }

    private static void putNumber(byte[] block, int offset, int digits, long value) {
        put(block, offset, Strings.padStart(Long.toOctalString(value), digits, '0'), digits);
    }
}
