package dev.kubesim.engine.node.image;

import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The images that one simulation can pull: its own entries, then the catalogue's. */
public final class Registry {
    public static final int MAX_ADDED_IMAGES = 200;
    public static final int MAX_ENTRY_CHARACTERS = 64 * 1024;
    private static final int MAX_REMEMBERED_NAMES = 1000;

    /** Entries are only appended, so a running container's image never changes under it. */
    private record State(List<JsonObject> added) {}

    /**
     * Names an image for good.
     *
     * @param addedEntries how many entries the simulation had added when it was pulled
     */
    public record Key(String name, int addedEntries) {}

    private final Catalogue catalogue = Catalogue.builtIn();
    private final boolean runUnknownImages;
    private final State state;
    private final List<ImageEntry> added = new ArrayList<>();
    private final Map<Key, Optional<Image>> remembered = new LinkedHashMap<>();

    public Registry(Kernel kernel) {
        runUnknownImages = kernel.settings().runUnknownImages();
        state = kernel.state("registry", State.class, () -> new State(new ArrayList<>()));
        state.added().forEach(entry -> added.add(catalogue.parse(entry)));
    }

    /**
     * Adds an entry, which hides earlier ones at the tags that it has.
     *
     * @throws BadInputException if it is not valid
     */
    public void add(JsonObject entry) {
        if (entry.toString().length() > MAX_ENTRY_CHARACTERS) {
            throw new BadInputException("image: an entry may have at most " + MAX_ENTRY_CHARACTERS + " characters");
        }
        ImageEntry parsed = catalogue.parse(entry);
        if (parsed.entrypoint().isEmpty() && parsed.cmd().isEmpty()) {
            throw new BadInputException("main: an image needs main, cmd or entrypoint");
        }
        if (added.size() == MAX_ADDED_IMAGES) {
            throw new BadInputException("image: a simulation may add at most " + MAX_ADDED_IMAGES + " entries");
        }
        state.added().add(entry);
        added.add(parsed);
    }

    public List<JsonObject> addedEntries() {
        return List.copyOf(state.added());
    }

    /** The key of what a pull of this name would bring now. */
    public Key latest(String name) {
        return new Key(name, added.size());
    }

    public Optional<Image> find(Key key) {
        if (remembered.size() == MAX_REMEMBERED_NAMES) {
            remembered.clear();
        }
        return remembered.computeIfAbsent(
                key, unused -> ImageReference.parse(key.name()).flatMap(name -> find(name, key.addedEntries())));
    }

    /** An image that has been pulled. A later catalogue may not have it. */
    public Image get(Key key) {
        return find(key)
                .orElseGet(() -> catalogue.build(
                        catalogue.withdrawn(), ImageReference.parse(key.name()).orElseThrow()));
    }

    public boolean hasRepository(ImageReference reference) {
        return !entriesOf(reference, added.size()).isEmpty();
    }

    private Optional<Image> find(ImageReference reference, int addedEntries) {
        List<ImageEntry> entries = entriesOf(reference, addedEntries);
        if (entries.isEmpty() && runUnknownImages) {
            return Optional.of(catalogue.build(catalogue.generic(), reference));
        }
        return entries.stream()
                .filter(entry -> catalogue.hasTag(entry, reference))
                .findFirst()
                .map(entry -> catalogue.build(entry, reference));
    }

    private List<ImageEntry> entriesOf(ImageReference reference, int addedEntries) {
        String origin = catalogue.origin(reference.repository());
        return Stream.concat(Lists.reverse(added.subList(0, addedEntries)).stream(), catalogue.entries().stream())
                .filter(entry -> entry.repositories().contains(reference.repository())
                        || entry.repositories().contains(origin))
                .toList();
    }
}
