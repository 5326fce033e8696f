package dev.kubesim.engine.network;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Share;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that a lab finds under public URLs, by their {@link MirrorAddress}.
 *
 * <p>A lab's own mirrors are all in its state. Of those that its host offers, it has only the prefixes and copies of what
 * it has read. A client {@link #ask asks} for a file in one step and reads it in its next, at the same instant; a host {@link
 * #deliver delivers} it in between, by an input. So nothing waits where there is no host, as on a check's fork: the client
 * gets the copy that the lab has, or a notice.
 */
public final class Mirrors {
    public static final int MAX_FILE_BYTES = 8 << 20;
    public static final int MAX_MIRRORS = 100;

    /** Of the copies, and of the questions that nobody has answered. One step's fetches fit twice over. */
    private static final int MAX_ENTRIES = 4096;

    private static final int BYTES_PER_ENTRY = 100;

    /** What there is at an address. */
    sealed interface Finding {
        record File(Bytes content) implements Finding {}

        enum Lack implements Finding {
            NO_MIRROR,
            NO_FILE,
            NOT_DELIVERED
        }
    }

    /**
     * @param content null if the mirror has no such file
     * @param isStale whether the mirror has changed since
     */
    private record Copy(@Nullable Bytes content, boolean isStale, long usedStep) {}

    private static final class State {
        final SortedSet<String> ownPrefixes = new TreeSet<>();
        final SortedMap<String, Bytes> ownFiles = new TreeMap<>();

        /** The version of each of the host's mirrors, by prefix. */
        final SortedMap<String, String> offered = new TreeMap<>();

        final SortedMap<String, Copy> copies = new TreeMap<>();

        /** The step in which each was asked for. */
        final SortedMap<String, Long> asked = new TreeMap<>();
    }

    private final Kernel kernel;
    private final State state;
    private final SortedMap<String, Function<String, Optional<Bytes>>> builtIn = new TreeMap<>();

    Mirrors(Kernel kernel) {
        this.kernel = kernel;
        this.state = kernel.stateOutsideDigest("mirrors", State.class, State::new);
        kernel.checkWhenRestored(() -> {
            if (!Streams.concat(
                            state.ownPrefixes.stream(), state.offered.keySet().stream(), state.asked.keySet().stream())
                    .allMatch(MirrorAddress::isSound)) {
                throw new BadInputException("the snapshot's mirrors are damaged");
            }
        });
    }

    /** For files that every lab has. The function is given a path within the prefix. */
    public void serveBuiltIn(String prefix, Function<String, Optional<Bytes>> files) {
        Url url = Url.parse(prefix);
        builtIn.put(url.host() + url.path(), files);
    }

    /** Makes a mirror of the lab's own, in place of one with that prefix. */
    public void add(String prefix, Map<String, Bytes> files) {
        String start = MirrorAddress.ofPrefix(prefix);
        SortedMap<String, Bytes> all = new TreeMap<>(Maps.filterKeys(state.ownFiles, file -> !file.startsWith(start)));
        files.forEach((path, content) -> all.put(start + MirrorAddress.ofPath(path), checked(path, content)));
        long allowed = kernel.share(Share.MIRRORS);
        if (!state.ownPrefixes.contains(start) && state.ownPrefixes.size() >= MAX_MIRRORS) {
            throw new BadInputException("a lab may have " + MAX_MIRRORS + " mirrors of its own");
        } else if (weigh(all, Function.identity()) > allowed) {
            throw new BadInputException("a lab's own mirrors may hold " + (allowed >> 20) + " MiB");
        }
        state.ownPrefixes.add(start);
        state.ownFiles.clear();
        state.ownFiles.putAll(all);
    }

    public boolean isOffered(Map<String, String> versions) {
        return state.offered.equals(versions);
    }

    /** @param versions by the address of each prefix; a mirror whose files change gets another */
    public void offer(Map<String, String> versions) {
        if (versions.size() > MAX_MIRRORS || !versions.keySet().stream().allMatch(prefix -> prefix.endsWith("/"))) {
            throw new BadInputException("a host offers at most " + MAX_MIRRORS + " prefixes, which end with a slash");
        }
        List<String> changed = Sets.symmetricDifference(state.offered.entrySet(), versions.entrySet()).stream()
                .map(Map.Entry::getKey)
                .toList();
        state.offered.clear();
        state.offered.putAll(ImmutableSortedMap.copyOf(versions));
        state.asked.keySet().removeIf(address -> !isOffered(address));
        state.copies.keySet().removeIf(address -> !isOffered(address));
        state.copies.replaceAll((address, copy) -> changed.stream().anyMatch(address::startsWith)
                ? new Copy(copy.content(), true, copy.usedStep())
                : copy);
    }

    /** The address that the host should look up before the next step. */
    public Optional<String> wanted() {
        return state.asked.isEmpty() ? Optional.empty() : Optional.of(state.asked.firstKey());
    }

    /** @param content null if no mirror has the file */
    public void deliver(String address, @Nullable Bytes content) {
        Copy copy = new Copy(content == null ? null : checked(address, content), false, step());
        if (state.asked.remove(address) == null) {
            throw new BadInputException("the lab has not asked for " + address);
        }
        state.copies.put(address, copy);
        long excess = weigh(state.copies, Copy::content) - kernel.share(Share.MIRRORS);
        while (excess > 0 || state.copies.size() > MAX_ENTRIES) {
            String oldest = oldest(state.copies, Copy::usedStep);
            excess -= weigh(oldest, requireNonNull(state.copies.remove(oldest)).content());
        }
    }

    /** Whether the client should wait one step for the host. It is true only once for a file. */
    public boolean ask(Url url) {
        return MirrorAddress.ofRequest(url.host(), url.path()).filter(this::ask).isPresent();
    }

    /** Whether the URL lies within a mirror, which may lack the file. */
    public boolean covers(Url url) {
        return MirrorAddress.ofRequest(url.host(), url.path())
                .flatMap(this::prefixOf)
                .isPresent();
    }

    boolean hasHost(String host) {
        return prefixes().anyMatch(prefix -> MirrorAddress.hostOf(prefix).equals(host));
    }

    /** The longest that the address lies within. */
    Optional<String> prefixOf(String address) {
        return prefixes().filter(address::startsWith).max(Comparator.comparingInt(String::length));
    }

    /** A client that could not wait may find the file there when it tries again. */
    Finding find(String address) {
        ask(address);
        Optional<Bytes> atHand = findAtHand(address);
        Copy copy =
                state.copies.computeIfPresent(address, (same, old) -> new Copy(old.content(), old.isStale(), step()));
        Bytes content = atHand.orElse(copy == null ? null : copy.content());
        if (content != null) {
            return new Finding.File(content);
        } else if (copy == null && isOffered(address)) {
            return Finding.Lack.NOT_DELIVERED;
        }
        return prefixOf(address).isPresent() ? Finding.Lack.NO_FILE : Finding.Lack.NO_MIRROR;
    }

    private boolean ask(String address) {
        Copy copy = state.copies.get(address);
        if (!isOffered(address)
                || (copy != null && !copy.isStale())
                || state.asked.containsKey(address)
                || findAtHand(address).isPresent()) {
            return false;
        } else if (state.asked.size() >= MAX_ENTRIES) {
            state.asked.remove(oldest(state.asked, step -> step));
        }
        // A delivery weighs all the copies.
        kernel.meter().charge(20_000 + 50L * state.copies.size());
        state.asked.put(address, step());
        return true;
    }

    private Optional<Bytes> findAtHand(String address) {
        return Optional.ofNullable(state.ownFiles.get(address))
                .or(() -> builtIn.entrySet().stream()
                        .filter(site -> address.startsWith(site.getKey()))
                        .flatMap(site -> site
                                .getValue()
                                .apply(address.substring(site.getKey().length()))
                                .stream())
                        .findFirst());
    }

    private boolean isOffered(String address) {
        return state.offered.keySet().stream().anyMatch(address::startsWith);
    }

    private Stream<String> prefixes() {
        Set<String> offered = state.offered.keySet();
        kernel.meter().charge(50L * (state.ownPrefixes.size() + offered.size()));
        return Streams.concat(state.ownPrefixes.stream(), offered.stream(), builtIn.keySet().stream());
    }

    private long step() {
        return kernel.timeline().steps();
    }

    private <V> String oldest(SortedMap<String, V> entries, Function<V, Long> step) {
        kernel.meter().charge(20L * entries.size());
        return entries.entrySet().stream()
                .min(Map.Entry.comparingByValue(Comparator.comparing(step)))
                .orElseThrow()
                .getKey();
    }

    private static Bytes checked(String name, Bytes content) {
        if (content.size() > MAX_FILE_BYTES) {
            throw new BadInputException(name + ": a mirror's file may have at most " + (MAX_FILE_BYTES >> 20) + " MiB");
        }
        return content;
    }

    private static <V> long weigh(Map<String, V> entries, Function<V, @Nullable Bytes> content) {
        return entries.entrySet().stream()
                .mapToLong(entry -> weigh(entry.getKey(), content.apply(entry.getValue())))
                .sum();
    }

    private static long weigh(String address, @Nullable Bytes content) {
        return BYTES_PER_ENTRY + 2L * address.length() + (content == null ? 0 : content.size());
    }
}
