package dev.kubesim.engine.shell.utility.files;

import static dev.kubesim.engine.shell.utility.files.TarHeader.BLOCK;

import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes a tar archive in POSIX's format, a piece at a time, as part of a process's state. */
public final class TarWriter {
    /** No pipe refuses this much. */
    private static final int PIECE_BYTES = 1 << 20;

    private final List<Bytes> unsent = new ArrayList<>();
    private long unsentBytes;
    private long position;

    /** Whether it should be {@link #take emptied} before more is added. */
    public boolean isFull() {
        return unsentBytes >= PIECE_BYTES;
    }

    public boolean isEmpty() {
        return unsent.isEmpty();
    }

    public void add(TarMember member, Work work) {
        Inode inode = member.inode();
        Bytes extended = PaxRecords.write(whatDoesNotFit(member));
        Bytes content = inode.isRegular() ? inode.content() : Bytes.EMPTY;
        work.charge(12_000 + 2L * (extended.size() + content.size()));
        if (!extended.isEmpty()) {
            TarMember records = new TarMember("PaxHeaders", Inode.file(extended, 0644), "", "", "");
            append(TarHeader.of(records, 'x', extended.size()), extended);
        }
        append(TarHeader.of(member, member.type(), content.size()), content);
    }

    /** @param recordBytes the archive's size becomes a multiple of this */
    public void end(int recordBytes) {
        append(Bytes.copyOf(new byte[2 * BLOCK + Math.floorMod(-position - 2 * BLOCK, recordBytes)]));
    }

    /** The next piece. */
    public Bytes take() {
        int count = 0;
        long bytes = 0;
        while (count < unsent.size() && bytes < PIECE_BYTES) {
            bytes += unsent.get(count++).size();
        }
        Bytes piece = Bytes.join(unsent.subList(0, count));
        unsent.subList(0, count).clear();
        unsentBytes -= bytes;
        return piece;
    }

    private void append(TarHeader header, Bytes content) {
        append(header.block());
        append(content);
        append(Bytes.copyOf(new byte[TarFormat.padded(content.size()) - content.size()]));
    }

    private void append(Bytes bytes) {
        for (int from = 0; from < bytes.size(); from += PIECE_BYTES) {
            unsent.add(bytes.slice(from, Math.min(bytes.size(), from + PIECE_BYTES)));
        }
        unsentBytes += bytes.size();
        position += bytes.size();
    }

    private static Map<String, String> whatDoesNotFit(TarMember member) {
        Inode inode = member.inode();
        Map<String, String> records = new TreeMap<>();
        if (!fits(member.name())) {
            records.put("path", member.name());
        }
        if (!fits(member.target())) {
            records.put("linkpath", member.target());
        }
        if (inode.uid() > TarHeader.MAX_ID || inode.gid() > TarHeader.MAX_ID) {
            records.put("uid", Integer.toString(inode.uid()));
            records.put("gid", Integer.toString(inode.gid()));
        }
        return records;
    }

    private static boolean fits(String name) {
        return Bytes.utf8(name).size() <= TarHeader.NAME_LENGTH;
    }
}
