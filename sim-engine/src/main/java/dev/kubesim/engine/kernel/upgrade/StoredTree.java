package dev.kubesim.engine.kernel.upgrade;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One stored thing, which an upgrade edits in place: a whole snapshot, an input, or a record of the database. A path
 * that leads nowhere in it does nothing, so one upgrade serves them all.
 *
 * <p>Paths are those of the listing of shapes. They start with {@code section/NAME}, {@code timer/NAME}, {@code
 * program/NAME}, {@code input} or a record's name, and go on with
 *
 * <ul>
 *   <li>a field's name;
 *   <li>{@code *} for each item of a list or value of a map;
 *   <li>{@code **} for anything at any depth, which reaches the recursive types;
 *   <li>{@code field=text}, which keeps only the objects that have that, as in {@code @type=start-command}.
 * </ul>
 *
 * <p>Jackson's tree is used because it keeps the order of a map's keys. In a snapshot, what the listing calls a {@code
 * tree} or {@code bytes} is a leaf that holds the engine's own value, and stays shared.
 */
public final class StoredTree {
    /** A suspended program's state is an object with its name under this key, and the rest under "value". */
    public static final String PROGRAM_KEY = "@program";

    /** A value and the means to put another in its place. */
    private record Place(JsonNode value, Consumer<JsonNode> setter) {}

    private final ObjectNode root;

    public StoredTree(ObjectNode root) {
        this.root = root;
    }

    public ObjectNode root() {
        return root;
    }

    /** Whatever is at the path, nulls aside. */
    public List<JsonNode> find(String path) {
        return places(path).stream().map(Place::value).toList();
    }

    /** Each object at the path. {@code "section"} is the one that holds all the sections of a snapshot. */
    public void each(String path, Consumer<ObjectNode> edit) {
        for (JsonNode value : find(path)) {
            if (value instanceof ObjectNode object) {
                edit.accept(object);
            }
        }
    }

    public void replace(String path, UnaryOperator<JsonNode> replacement) {
        places(path).forEach(place -> place.setter().accept(replacement.apply(place.value())));
    }

    /** Gives each object at the path a new field. */
    public void add(String path, String field, JsonNode value) {
        each(path, object -> object.set(field, value.deepCopy()));
    }

    public void rename(String path, String field, String newName) {
        each(path, object -> {
            if (object.has(field)) {
                object.set(newName, object.remove(field));
            }
        });
    }

    public void remove(String path, String field) {
        each(path, object -> object.remove(field));
    }

    private List<Place> places(String path) {
        String spelledOut = path.replaceFirst("^timer/([^/]+)", "section/timeline/pending/*/owner=$1/wakeup")
                .replaceFirst("^program/([^/]+)", "section/**/" + PROGRAM_KEY + "=$1/value");
        List<Place> found = new ArrayList<>();
        collect(new Place(root, unused -> {}), Splitter.on('/').splitToList(spelledOut), 0, found);
        return found;
    }

    private static void collect(Place place, List<String> path, int next, List<Place> found) {
        JsonNode value = place.value();
        if (value.isNull() || value.isMissingNode()) {
            return;
        } else if (next == path.size()) {
            found.add(place);
            return;
        }
        String segment = path.get(next);
        int equals = segment.indexOf('=');
        if (segment.equals("*")) {
            forEachChild(value, child -> collect(child, path, next + 1, found));
        } else if (segment.equals("**")) {
            // The deepest come first, so that one is replaced before what holds it is.
            forEachChild(value, child -> collect(child, path, next, found));
            collect(place, path, next + 1, found);
        } else if (equals >= 0) {
            if (segment.substring(equals + 1)
                    .equals(value.path(segment.substring(0, equals)).stringValue(null))) {
                collect(place, path, next + 1, found);
            }
        } else if (value instanceof ObjectNode object) {
            collect(field(object, segment), path, next + 1, found);
        }
    }

    private static void forEachChild(JsonNode value, Consumer<Place> action) {
        if (value instanceof ObjectNode object) {
            object.propertyNames().forEach(name -> action.accept(field(object, name)));
        } else if (value instanceof ArrayNode array) {
            for (int index = 0; index < array.size(); index++) {
                int position = index;
                action.accept(new Place(array.get(index), item -> array.set(position, item)));
            }
        }
    }

    private static Place field(ObjectNode object, String name) {
        return new Place(object.path(name), value -> object.set(name, value));
    }
}
