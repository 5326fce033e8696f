package dev.kubesim.engine.apiserver.patch;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.store.TreeSize;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** RFC 6902, with the negative indices and the lenient {@code replace} of Kubernetes' implementation. */
public final class JsonPatch {
    public static final int MAX_OPERATIONS = 10_000;

    /** The most bytes that one patch may copy or move. A few copies of copies could otherwise fill any memory. */
    public static final long MAX_COPIED_BYTES = 3L << 20;

    /** The most members that one patch may rewrite, over all the objects and lists that its operations pass. */
    private static final long MAX_REWRITTEN_MEMBERS = 20_000_000;

    /** An operation's path leads nowhere. */
    public static final class MissingPath extends BadInputException {
        /** Something on the way, or the last step: in an object, or in a list. */
        public enum Lack {
            HOLDER,
            KEY,
            INDEX
        }

        private final transient JsonObject operation;
        private final Lack lack;

        private MissingPath(JsonObject operation, List<String> path, Lack lack) {
            super("operation does not apply: doc is missing path: \"/" + String.join("/", path) + "\"");
            this.operation = operation;
            this.lack = lack;
        }

        public JsonObject operation() {
            return operation;
        }

        public Lack lack() {
            return lack;
        }
    }

    private final Work work;
    private JsonObject current = JsonObject.EMPTY;
    private Json document;
    private long copiedBytes;
    private long rewrittenMembers;

    private JsonPatch(Json document, Work work) {
        this.work = work;
        this.document = document;
    }

    /** @throws BadInputException if an operation is malformed or does not apply */
    public static Json apply(Json document, JsonArray operations, Work work) {
        JsonPatch patch = new JsonPatch(document, work);
        operations.forEach(operation -> patch.perform(operation.asObject()));
        return patch.document;
    }

    private void perform(JsonObject operation) {
        current = operation;
        String name = operation.string("op", "unknown");
        Json value = operation.get("value");
        switch (name) {
            case "add" -> add(pointer(operation, "path"), value);
            case "remove" -> remove(pointer(operation, "path"));
            case "replace" -> replace(pointer(operation, "path"), value);
            case "copy" -> add(pointer(operation, "path"), taken(pointer(operation, "from")));
            case "move" -> {
                Json moved = taken(pointer(operation, "from"));
                remove(pointer(operation, "from"));
                add(pointer(operation, "path"), moved);
            }
            case "test" -> {
                if (!get(pointer(operation, "path")).equals(value)) {
                    throw new BadInputException("testing value " + operation.string("path") + " failed: test failed");
                }
            }
            default -> throw new BadInputException("Unexpected kind: " + name);
        }
    }

    private static List<String> pointer(JsonObject operation, String field) {
        if (!(operation.get(field) instanceof JsonString text)
                || !(text.value().isEmpty() || text.value().contains("/"))) {
            throw new BadInputException(
                    operation.string("op") + " operation does not apply: no valid \"" + field + "\"");
        }
        return Splitter.on('/')
                .splitToStream(text.value())
                .skip(1)
                .map(token -> token.replace("~1", "/").replace("~0", "~"))
                .toList();
    }

    private Json taken(List<String> path) {
        Json value = get(path);
        Trees.charge(work, value, 1000, 10);
        copiedBytes += TreeSize.of(value);
        if (copiedBytes > MAX_COPIED_BYTES) {
            throw new BadInputException("the patch copies more than the limit of " + MAX_COPIED_BYTES + " bytes");
        }
        return value;
    }

    private Json get(List<String> path) {
        Json value = document;
        for (String token : path) {
            value = child(value, token, path);
        }
        return value;
    }

    private void add(List<String> path, Json value) {
        requireShallow(path, value);
        change(path, object -> object.with(last(path), value), items -> {
            items.add(
                    last(path).equals("-")
                            ? items.size()
                            : index(last(path), items.size() + 1, path, MissingPath.Lack.INDEX),
                    value);
        });
    }

    private void replace(List<String> path, Json value) {
        requireShallow(path, value);
        if (path.isEmpty()) {
            document = value;
            return;
        }
        change(
                path,
                object -> object.with(last(path), value),
                items -> items.set(index(last(path), items.size(), path, MissingPath.Lack.INDEX), value));
    }

    private void remove(List<String> path) {
        change(
                path,
                object -> {
                    if (!object.has(last(path))) {
                        throw new MissingPath(current, path, MissingPath.Lack.KEY);
                    }
                    return object.without(last(path));
                },
                items -> items.remove(index(last(path), items.size(), path, MissingPath.Lack.INDEX)));
    }

    /** Changes the object or the list that holds what the path names. */
    private void change(List<String> path, UnaryOperator<JsonObject> ofObject, Consumer<List<Json>> ofList) {
        if (path.isEmpty()) {
            throw new MissingPath(current, path, MissingPath.Lack.HOLDER);
        }
        document = rewrite(document, path, 0, holder -> {
            if (holder instanceof JsonObject object) {
                return ofObject.apply(object);
            } else if (!(holder instanceof JsonArray)) {
                throw new MissingPath(current, path, MissingPath.Lack.HOLDER);
            }
            List<Json> items = new ArrayList<>(holder.asArray().items());
            ofList.accept(items);
            return JsonArray.copyOf(items);
        });
    }

    private Json rewrite(Json node, List<String> path, int depth, UnaryOperator<Json> change) {
        work.charge(100 + 10L * (node.asArray().size() + node.asObject().size()));
        rewrittenMembers += node.asArray().size() + node.asObject().size();
        if (rewrittenMembers > MAX_REWRITTEN_MEMBERS) {
            throw new BadInputException(
                    "the patch rewrites more than the limit of " + MAX_REWRITTEN_MEMBERS + " members");
        } else if (depth == path.size() - 1) {
            return change.apply(node);
        }
        String token = path.get(depth);
        Json changed = rewrite(child(node, token, path), path, depth + 1, change);
        return node instanceof JsonArray array
                ? array.with(index(token, array.size(), path, MissingPath.Lack.HOLDER), changed)
                : node.asObject().with(token, changed);
    }

    private Json child(Json node, String token, List<String> path) {
        if (node instanceof JsonArray array) {
            return array.get(index(token, array.size(), path, MissingPath.Lack.HOLDER));
        } else if (node instanceof JsonObject object) {
            return object.get(token);
        }
        throw new MissingPath(current, path, MissingPath.Lack.HOLDER);
    }

    private int index(String token, int size, List<String> path, MissingPath.Lack lack) {
        Integer index = Ints.tryParse(token);
        if (index == null || index >= size || index < -size) {
            throw new MissingPath(current, path, lack);
        }
        return index < 0 ? index + size : index;
    }

    private static void requireShallow(List<String> path, Json value) {
        if (path.size() + depthOf(value) > JsonText.MAX_DEPTH) {
            throw new BadInputException(
                    "the patch nests the object deeper than the limit of " + JsonText.MAX_DEPTH + " levels");
        }
    }

    private static int depthOf(Json value) {
        int deepest = 0;
        for (Json part : value instanceof JsonObject object ? object.toMap().values() : value.asArray()) {
            deepest = Math.max(deepest, depthOf(part));
        }
        return deepest + 1;
    }

    private static String last(List<String> path) {
        return path.get(path.size() - 1);
    }
}
