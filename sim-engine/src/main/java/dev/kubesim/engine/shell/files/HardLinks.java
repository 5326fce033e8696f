package dev.kubesim.engine.shell.files;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Ordering;
import dev.kubesim.engine.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The files that have several names. Each name has an entry of its own in its volume, and {@link Volumes} keeps those alike. */
final class HardLinks {
    static final int MAX_NAMES = 32;

    /** The names of each file form a ring: by volume, a name leads to the next. */
    private record Rings(SortedMap<String, SortedMap<String, String>> nextNames) {}

    private final SortedMap<String, SortedMap<String, String>> nextNames;

    HardLinks(Kernel kernel) {
        nextNames = kernel.state("shell.hardLinks", Rings.class, () -> new Rings(new TreeMap<>()))
                .nextNames();
    }

    /** The file's names but this one. */
    List<String> others(String volume, String path) {
        Map<String, String> ring = nextNames.get(volume);
        if (ring == null) {
            return List.of();
        }
        List<String> names = new ArrayList<>();
        for (String name = ring.get(path); name != null && !name.equals(path); name = ring.get(name)) {
            names.add(name);
        }
        return names;
    }

    /** The one of its names that stands for all. */
    String firstName(String volume, String path) {
        return others(volume, path).stream().reduce(path, Ordering.natural()::min);
    }

    void add(String volume, String existing, String added) {
        Map<String, String> ring = nextNames.computeIfAbsent(volume, unused -> new TreeMap<>());
        ring.put(added, ring.getOrDefault(existing, existing));
        ring.put(existing, added);
    }

    /** Returns whether the file lives on under another name. */
    boolean remove(String volume, String path) {
        List<String> others = others(volume, path);
        if (others.isEmpty()) {
            return false;
        }
        Map<String, String> ring = requireNonNull(nextNames.get(volume));
        ring.remove(path);
        if (others.size() == 1) {
            ring.remove(others.get(0));
        } else {
            ring.put(Iterables.getLast(others), others.get(0));
        }
        if (ring.isEmpty()) {
            nextNames.remove(volume);
        }
        return true;
    }

    void removeAll(String volume) {
        nextNames.remove(volume);
    }
}
