package dev.kubesim.service.database;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.mvstore.MVStore;
import org.h2.store.fs.FileBaseDefault;
import org.jspecify.annotations.Nullable;

/**
 * The database's file, which takes no more writes once its store has failed. H2 lets go of its lock before it closes a
 * failed store, so a commit that was waiting would write a chunk that points into the one that was never written, and
 * the file could not be read again.
 */
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // These reads and writes move no shared position.
final class GuardedChannel extends FileBaseDefault {
    private static final Set<GuardedChannel> OPEN = ConcurrentHashMap.newKeySet();

    private final String name;
    private final FileChannel file;
    private volatile @Nullable MVStore store;

    private GuardedChannel(String name, FileChannel file) {
        this.name = name;
        this.file = file;
    }

    static GuardedChannel over(String name, FileChannel file) {
        GuardedChannel channel = new GuardedChannel(name, file);
        OPEN.add(channel);
        return channel;
    }

    /** While a store is open it has the file's lock, so no other store writes through these channels. */
    static void guard(MVStore store) {
        String name = store.getFileStore().getFileName();
        List<GuardedChannel> channels =
                OPEN.stream().filter(channel -> channel.name.equals(name)).toList();
        if (!store.isClosed()) {
            channels.forEach(channel -> channel.store = store);
        }
    }

    @Override
    public int write(ByteBuffer source, long position) throws IOException {
        requireSound();
        return file.write(source, position);
    }

    @Override
    protected void implTruncate(long size) throws IOException {
        requireSound();
        file.truncate(size);
    }

    @Override
    public int read(ByteBuffer target, long position) throws IOException {
        return file.read(target, position);
    }

    @Override
    public long size() throws IOException {
        return file.size();
    }

    @Override
    public void force(boolean metadata) throws IOException {
        file.force(metadata);
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
        return file.tryLock(position, size, shared);
    }

    @Override
    protected void implCloseChannel() throws IOException {
        OPEN.remove(this);
        file.close();
    }

    private void requireSound() throws IOException {
        MVStore writer = store;
        if (writer != null && writer.getPanicException() != null) {
            throw new IOException("an earlier write failed", writer.getPanicException());
        }
    }
}
