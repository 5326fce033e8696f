package dev.kubesim.engine.kernel;

import com.google.common.collect.Comparators;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Packs and unpacks the trees of one snapshot. Equal parts, and equal sets of keys, are stored once and shared when read. */
final class PackedTrees {
    private PackedTrees() {}

    /** The trees that follow the sections in format 2. */
    static TreeTable readTable(PackedInput in, Expansion expansion) throws IOException {
        Snapshots.require(in.next() == PackedTag.ARRAY);
        TreeTable table = new TreeTable();
        Reader reader = new Reader(in, expansion);
        for (int left = in.operand(); left > 0; left--) {
            table.add(reader.read());
        }
        return table;
    }

    /** Equal for objects that have the same keys. */
    private record Keys(JsonObject sample) implements Comparable<Keys> {
        @Override
        public int compareTo(Keys other) {
            return Comparators.lexicographical(Comparator.<String>naturalOrder())
                    .compare(sample.keys(), other.sample.keys());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Keys keys && sample.hasSameKeys(keys.sample);
        }

        @Override
        public int hashCode() {
            return sample.hashOfKeys();
        }
    }

    static final class Writer {
        private final PackedOutput out;
        private final Numbering<Json> parts = new Numbering<>(Json::compare);
        private final Numbering<Keys> keySets = new Numbering<>(Keys::compareTo);

        Writer(PackedOutput out) {
            this.out = out;
        }

        void write(Json tree) throws IOException {
            if (tree instanceof JsonString string) {
                out.string(PackedTag.STRING, string.value());
            } else if (tree instanceof JsonNumber number) {
                writeNumber(number);
            } else if (tree instanceof JsonBoolean flag) {
                out.tag(PackedTag.BOOLEAN, flag.value() ? 1 : 0);
            } else if (tree.isNull()) {
                out.tag(PackedTag.NULL);
            } else {
                writeContainer(tree);
            }
        }

        private void writeNumber(JsonNumber number) throws IOException {
            if (number.isIntegral()) {
                out.integer(number.longValue());
            } else {
                out.decimal(number.doubleValue());
            }
        }

        /** Containers are numbered as they end. */
        private void writeContainer(Json tree) throws IOException {
            int earlier = parts.find(tree);
            if (earlier != Numbering.ABSENT) {
                out.tag(PackedTag.REPEAT, earlier);
                return;
            }
            if (tree instanceof JsonObject object) {
                out.tag(PackedTag.OBJECT, numberOfKeys(object));
                for (int index = 0; index < object.size(); index++) {
                    write(object.valueAt(index));
                }
            } else {
                out.tag(PackedTag.ARRAY, tree.asArray().size());
                for (Json item : tree.asArray()) {
                    write(item);
                }
            }
            parts.add(tree);
        }

        private int numberOfKeys(JsonObject object) throws IOException {
            Keys keys = new Keys(object);
            int known = keySets.find(keys);
            if (known != Numbering.ABSENT) {
                return known;
            }
            out.tag(PackedTag.KEYS, object.size());
            for (String key : object.keys()) {
                out.string(PackedTag.NAME, key);
            }
            return keySets.add(keys);
        }
    }

    static final class Reader {
        private final PackedInput in;
        private final Expansion expansion;
        private final List<TreeTable.Part> parts = new ArrayList<>();

        /** For each set of keys, an object that has them, and what they add to an object's size. */
        private final List<TreeTable.Part> blanks = new ArrayList<>();

        /** Of the tree that was read last, in full. */
        private long size;

        private int height;

        Reader(PackedInput in, Expansion expansion) {
            this.expansion = expansion;
            this.in = in;
        }

        Json read() throws IOException {
            return read(0);
        }

        private Json read(int depth) throws IOException {
            expansion.checkTree(0, depth);
            PackedTag tag = in.next();
            if (tag == PackedTag.KEYS) {
                readKeys();
                tag = in.next();
            }
            size = 1;
            height = 0;
            return switch (tag) {
                case NULL -> JsonNull.NULL;
                case BOOLEAN -> in.operand() == 0 ? JsonBoolean.FALSE : JsonBoolean.TRUE;
                case SMALL_INTEGER -> JsonNumber.of((long) in.operand());
                case INTEGER -> JsonNumber.of(in.number());
                case DECIMAL -> JsonNumber.of(in.decimal());
                case STRING -> measured(in.string());
                case REPEAT -> measured(parts.get(in.operand()));
                case OBJECT -> measured(readObject(blanks.get(in.operand()), depth));
                case ARRAY -> measured(readArray(in.operand(), depth));
                default -> throw Snapshots.malformed();
            };
        }

        private void readKeys() throws IOException {
            List<Object> keysAndValues = new ArrayList<>();
            long characters = 1;
            for (int left = in.operand(); left > 0; left--) {
                Snapshots.require(in.next() == PackedTag.NAME);
                String key = in.string().value();
                keysAndValues.add(key);
                keysAndValues.add(JsonNull.NULL);
                characters += key.length();
            }
            expansion.checkTree(characters, 0);
            blanks.add(new TreeTable.Part(JsonObject.of(keysAndValues.toArray()), characters, 0));
        }

        private TreeTable.Part readObject(TreeTable.Part blank, int depth) throws IOException {
            JsonObject.Editor object = blank.tree().asObject().edit();
            long total = blank.size();
            int tallest = 0;
            for (int index = 0; index < blank.tree().asObject().size(); index++) {
                object.set(index, read(depth + 1));
                total += size;
                tallest = Math.max(tallest, height + 1);
            }
            return number(object.finish(), total, tallest);
        }

        private TreeTable.Part readArray(int length, int depth) throws IOException {
            List<Json> items = new ArrayList<>();
            long total = 1;
            int tallest = 0;
            while (items.size() < length) {
                items.add(read(depth + 1));
                total += size;
                tallest = Math.max(tallest, height + 1);
            }
            return number(JsonArray.copyOf(items), total, tallest);
        }

        private TreeTable.Part number(Json container, long total, int tallest) {
            expansion.checkTree(total, tallest);
            TreeTable.Part part = new TreeTable.Part(container, total, tallest);
            parts.add(part);
            return part;
        }

        private Json measured(JsonString string) {
            size += string.value().length();
            return string;
        }

        private Json measured(TreeTable.Part part) {
            size = part.size();
            height = part.depth();
            return part.tree();
        }
    }
}
