package dev.kubesim.engine.shell.files;

import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Share;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Every file that has been written in one simulation. A volume is just a name: one that nobody has written to is an
 * empty directory that anyone may write, and takes no memory.
 */
public final class Volumes {
    public static final int MAX_FILE_BYTES = 16 << 20;

    static final Inode WHITEOUT = new Inode(Inode.Type.WHITEOUT, Bytes.EMPTY, 0, 0, 0, 0);
    static final Layer BLANK = Layer.EMPTY.extend().directory("/", 0777).build();

    /** What an entry counts for besides its name and content, so that empty files are bounded too. */
    private static final int ENTRY_BYTES = 512;

    /** Computes files on demand. It must change no state. */
    public interface Generator {
        Layer files(String userland, String argument);
    }

    private record Stored(SortedMap<String, NavigableMap<String, Inode>> volumes) {}

    private final Kernel kernel;
    private final SortedMap<String, NavigableMap<String, Inode>> volumes;
    private final Map<String, Generator> generators = new TreeMap<>();
    private final List<Consumer<String>> changeListeners = new ArrayList<>();
    private long totalBytes;

    public Volumes(Kernel kernel) {
        this.kernel = kernel;
        volumes = kernel.state("shell.files", Stored.class, () -> new Stored(new TreeMap<>()))
                .volumes();
        totalBytes = volumes.keySet().stream().mapToLong(this::footprint).sum();
    }

    /** Of all volumes together. */
    long capacityBytes() {
        return kernel.share(Share.FILES);
    }

    public void generate(String name, Generator generator) {
        generators.put(name, generator);
    }

    /** The listener is told the {@link #topic} of each volume that changes. */
    public void onChange(Consumer<String> listener) {
        changeListeners.add(listener);
    }

    /** What a process waits on to hear of writes to the volume. */
    public static String topic(String volume) {
        return "volume:" + volume;
    }

    /** Makes the layer's files the volume's whole content. */
    public void replace(String volume, Layer content) {
        remove(volume);
        NavigableMap<String, Inode> entries = new TreeMap<>();
        content.forEach(entries::put);
        volumes.put(volume, entries);
        totalBytes += footprint(volume);
        changed(volume);
    }

    public void remove(String volume) {
        totalBytes -= footprint(volume);
        if (volumes.remove(volume) != null) {
            changed(volume);
        }
    }

    /** The size of the files stored in the volume. */
    public long usedBytes(String volume) {
        return entries(volume).values().stream()
                .mapToLong(inode -> inode.content().size())
                .sum();
    }

    /** Adds to a file that was opened for writing, and returns its new size. If it has since gone, so do the bytes. */
    public int append(String volume, String path, Bytes more) {
        Inode inode = entries(volume).get(path);
        if (inode == null || inode.type() != Inode.Type.FILE) {
            return 0;
        }
        put(volume, path, inode.withContent(inode.content().plus(more), now()));
        return inode.content().size() + more.size();
    }

    void charge(long nanos) {
        kernel.meter().charge(nanos);
    }

    long now() {
        return kernel.now();
    }

    Layer generated(Mount mount, String userland) {
        Generator generator = generators.get(mount.generator());
        return generator == null ? Layer.EMPTY : generator.files(userland, mount.volume());
    }

    NavigableMap<String, Inode> entries(String volume) {
        return volumes.getOrDefault(volume, ImmutableSortedMap.of());
    }

    void put(String volume, String path, Inode inode) {
        if (inode.content().size() > MAX_FILE_BYTES) {
            throw new FileException(path, FileException.Reason.TOO_LARGE);
        }
        long growth = footprint(path, inode) - footprint(path, entries(volume).get(path));
        if (growth > 0 && totalBytes + growth > capacityBytes()) {
            throw new FileException(path, FileException.Reason.NO_SPACE);
        }
        totalBytes += growth;
        volumes.computeIfAbsent(volume, unused -> new TreeMap<>()).put(path, inode);
        changed(volume);
    }

    void delete(String volume, String path) {
        NavigableMap<String, Inode> entries = volumes.get(volume);
        if (entries != null) {
            totalBytes -= footprint(path, entries.remove(path));
            if (entries.isEmpty()) {
                volumes.remove(volume);
            }
            changed(volume);
        }
    }

    private void changed(String volume) {
        kernel.meter().note(500);
        changeListeners.forEach(listener -> listener.accept(topic(volume)));
    }

    private long footprint(String volume) {
        return entries(volume).entrySet().stream()
                .mapToLong(entry -> footprint(entry.getKey(), entry.getValue()))
                .sum();
    }

    private static long footprint(String path, @Nullable Inode inode) {
        return inode == null
                ? 0
                : (long) ENTRY_BYTES + path.length() + inode.content().size();
    }
}
