package dev.kubesim.engine.kernel;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.util.BitSet;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.util.TokenBuffer;

/** Packs and unpacks the sections of one snapshot, token by token. */
final class PackedTokens {
    private PackedTokens() {}

    static final class Writer {
        private final PackedOutput out;
        private final PackedTrees.Writer trees;

        Writer(PackedOutput out) {
            this.out = out;
            this.trees = new PackedTrees.Writer(out);
        }

        void write(TokenBuffer tokens) throws IOException {
            try (JsonParser in = StateCodec.parserOf(tokens)) {
                for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                    switch (token) {
                        case START_OBJECT -> out.tag(PackedTag.START_OBJECT);
                        case END_OBJECT -> out.tag(PackedTag.END_OBJECT);
                        case START_ARRAY -> out.tag(PackedTag.START_ARRAY);
                        case END_ARRAY -> out.tag(PackedTag.END_ARRAY);
                        case PROPERTY_NAME -> out.string(PackedTag.NAME, in.currentName());
                        case VALUE_STRING -> out.string(PackedTag.STRING, in.getString());
                        case VALUE_NUMBER_INT -> out.integer(in.getLongValue());
                        case VALUE_NUMBER_FLOAT -> out.decimal(in.getDoubleValue());
                        case VALUE_TRUE -> out.tag(PackedTag.BOOLEAN, 1);
                        case VALUE_FALSE -> out.tag(PackedTag.BOOLEAN, 0);
                        case VALUE_NULL -> out.tag(PackedTag.NULL);
                        case VALUE_EMBEDDED_OBJECT -> writeEmbedded(in.getEmbeddedObject());
                        case NOT_AVAILABLE -> throw new IllegalStateException("a buffer has all its tokens");
                    }
                }
            }
        }

        private void writeEmbedded(Object value) throws IOException {
            if (value instanceof Json tree) {
                out.tag(PackedTag.REPEAT);
                trees.write(tree);
            } else if (value instanceof Bytes bytes) {
                out.bytes(bytes.toArray());
            } else {
                write((TokenBuffer) value);
            }
        }
    }

    static final class Reader {
        /** A repeat of a string this short costs no more than any other value. */
        private static final int SHORT_LENGTH = Footprint.BYTES_PER_VALUE;

        private final PackedInput in;
        private final PackedTrees.Reader trees;
        private final Expansion expansion;

        Reader(PackedInput in, Expansion expansion) {
            this.in = in;
            this.trees = new PackedTrees.Reader(in, expansion);
            this.expansion = expansion;
        }

        /** Reads one whole value. */
        TokenBuffer read() throws IOException {
            TokenBuffer tokens = TokenBuffer.forGeneration();
            BitSet isObject = new BitSet();
            int depth = 0;
            boolean awaitsName = false;
            do {
                PackedTag tag = in.next();
                Snapshots.require(awaitsName == (tag == PackedTag.NAME || tag == PackedTag.END_OBJECT));
                if (tag == PackedTag.START_OBJECT || tag == PackedTag.START_ARRAY) {
                    isObject.set(++depth, tag == PackedTag.START_OBJECT);
                    Snapshots.require(depth <= StateCodec.MAX_NESTING);
                } else if (tag == PackedTag.END_OBJECT || tag == PackedTag.END_ARRAY) {
                    Snapshots.require(depth > 0 && isObject.get(depth--) == (tag == PackedTag.END_OBJECT));
                }
                copy(tag, tokens);
                awaitsName = tag != PackedTag.NAME && isObject.get(depth);
            } while (depth > 0);
            return tokens;
        }

        private void copy(PackedTag tag, TokenBuffer tokens) throws IOException {
            switch (tag) {
                case START_OBJECT -> tokens.writeStartObject();
                case END_OBJECT -> tokens.writeEndObject();
                case START_ARRAY -> tokens.writeStartArray();
                case END_ARRAY -> tokens.writeEndArray();
                case NAME -> tokens.writeName(string());
                case STRING -> tokens.writeString(string());
                case SMALL_INTEGER -> tokens.writeNumber(in.operand());
                case INTEGER -> tokens.writeNumber(in.number());
                case DECIMAL -> tokens.writeNumber(in.decimal());
                case BOOLEAN -> tokens.writeBoolean(in.operand() != 0);
                case NULL -> tokens.writeNull();
                case BYTES -> tokens.writeEmbeddedObject(Bytes.copyOf(in.bytes()));
                case REPEAT -> tokens.writeEmbeddedObject(trees.read());
                case OBJECT, ARRAY, KEYS -> throw Snapshots.malformed();
            }
        }

        /** A field that parses its string, or decodes it, has a copy of each repeat. */
        private String string() throws IOException {
            boolean isRepeat = in.isRepeat();
            String text = in.string().value();
            if (isRepeat && text.length() > SHORT_LENGTH) {
                expansion.add(text.length() - SHORT_LENGTH);
            }
            return text;
        }
    }
}
