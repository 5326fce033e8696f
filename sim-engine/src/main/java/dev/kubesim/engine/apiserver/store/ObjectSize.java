package dev.kubesim.engine.apiserver.store;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.text.Texts;
import java.util.stream.Stream;

/**
 * What an object, or a part of one, counts for against the quota: its {@link TreeSize}, unless it is denser than
 * Kubernetes' objects are. {@code ["a","b",...]} takes fourteen times its length of heap, so it counts for a third of
 * that heap instead.
 */
final class ObjectSize {
    static final ObjectSize NONE = new ObjectSize();

    /** A third of what a string, a list or a key takes apart from its characters. */
    private static final int BYTES_PER_PART = 20;

    /** For the state that a kubelet and its runtime keep of a container, and for its status. */
    private static final int BYTES_PER_CONTAINER = 2048;

    /** Each exists once in the JVM, however many objects have it. */
    private static final ImmutableSet<String> FIELD_NAMES = Stream.concat(
                    Stream.of("."),
                    BuiltInApi.structs().stream()
                            .flatMap(struct -> struct.fields().stream())
                            .flatMap(field -> Stream.of(field.name(), "f:" + field.name())))
            .collect(ImmutableSet.toImmutableSet());

    private long jsonBytes;
    private long denseBytes;

    /** For the objects and lists on the way to what changed, which a write copies. */
    private long copiedBytes;

    private ObjectSize() {}

    static ObjectSize of(Json tree) {
        ObjectSize size = new ObjectSize();
        size.add(tree);
        return size;
    }

    /** Of the parts of a tree that the other lacks or has otherwise. Shared parts are not visited. */
    static ObjectSize notIn(Json tree, Json other) {
        ObjectSize size = new ObjectSize();
        size.addNotIn(tree, other);
        return size;
    }

    ObjectSize replacing(ObjectSize removed, ObjectSize added) {
        ObjectSize size = new ObjectSize();
        size.jsonBytes = jsonBytes - removed.jsonBytes + added.jsonBytes;
        size.denseBytes = denseBytes - removed.denseBytes + added.denseBytes;
        return size;
    }

    long jsonBytes() {
        return jsonBytes;
    }

    long counted() {
        return Math.max(jsonBytes, denseBytes) + copiedBytes;
    }

    /** If this is the size of that whole object. */
    long countedFor(JsonObject object) {
        if (!object.string("kind").equals("Pod")) {
            return counted();
        }
        JsonObject spec = object.object("spec");
        long containers = (long) spec.array("containers").size()
                + spec.array("initContainers").size()
                + spec.array("ephemeralContainers").size();
        return Math.max(counted(), containers * BYTES_PER_CONTAINER);
    }

    private void add(Json tree) {
        if (tree instanceof JsonString text) {
            jsonBytes += text.value().length() + TreeSize.PUNCTUATION_BYTES;
            addText(text.value());
        } else if (tree instanceof JsonObject object) {
            jsonBytes += TreeSize.PUNCTUATION_BYTES;
            denseBytes += object.isEmpty() ? 0 : BYTES_PER_PART;
            for (int index = 0; index < object.size(); index++) {
                addField(object, index);
            }
        } else if (tree instanceof JsonArray array) {
            jsonBytes += TreeSize.PUNCTUATION_BYTES + array.size();
            denseBytes += array.isEmpty() ? 0 : BYTES_PER_PART;
            for (int index = 0; index < array.size(); index++) {
                add(array.get(index));
            }
        } else {
            jsonBytes += TreeSize.of(tree);
            denseBytes += tree instanceof JsonNumber ? BYTES_PER_PART / 2 : 0;
        }
    }

    private void addField(JsonObject object, int index) {
        String key = object.keyAt(index);
        jsonBytes += key.length() + TreeSize.PUNCTUATION_BYTES;
        if (!FIELD_NAMES.contains(key)) {
            // Its object also needs a list of keys of its own.
            denseBytes += BYTES_PER_PART;
            addText(key);
        }
        add(object.valueAt(index));
    }

    private void addText(String text) {
        denseBytes += Math.max(BYTES_PER_PART, text.length() > BYTES_PER_PART ? Texts.heldBytes(text) : 0);
    }

    /** Returns whether they differ. What is shared must not show in the result, since a restore shares otherwise. */
    private boolean addNotIn(Json tree, Json other) {
        if (tree == other) {
            return false;
        } else if (tree instanceof JsonObject object && other instanceof JsonObject others) {
            return addFieldsNotIn(object, others);
        } else if (tree instanceof JsonArray array && other instanceof JsonArray others) {
            return addItemsNotIn(array, others);
        } else if (tree.equals(other)) {
            return false;
        }
        add(tree);
        return true;
    }

    private boolean addFieldsNotIn(JsonObject object, JsonObject others) {
        boolean aligned = object.hasSameKeys(others);
        boolean differs = !aligned;
        for (int index = 0; index < object.size(); index++) {
            Json counterpart = aligned ? others.valueAt(index) : others.find(object.keyAt(index));
            if (counterpart == null) {
                addField(object, index);
            } else {
                differs |= addNotIn(object.valueAt(index), counterpart);
            }
        }
        return addContainer(object.size(), others.size(), differs);
    }

    private boolean addItemsNotIn(JsonArray array, JsonArray others) {
        boolean differs = array.size() != others.size();
        for (int index = 0; index < array.size(); index++) {
            if (index < others.size()) {
                differs |= addNotIn(array.get(index), others.get(index));
            } else {
                jsonBytes++;
                add(array.get(index));
            }
        }
        return addContainer(array.size(), others.size(), differs);
    }

    private boolean addContainer(int size, int othersSize, boolean differs) {
        denseBytes += size > 0 && othersSize == 0 ? BYTES_PER_PART : 0;
        copiedBytes += differs ? BYTES_PER_PART + 2L * size : 0;
        return differs;
    }
}
