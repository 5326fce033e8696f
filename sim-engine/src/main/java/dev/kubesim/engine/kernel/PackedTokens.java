package dev.kubesim.engine.kernel;

import java.io.IOException;
import java.util.BitSet;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.util.TokenBuffer;

/** Packs and unpacks one section of state, token by token. */
final class PackedTokens {
    /** A string may be repeated at the cost of a byte or two, so all the repeats in a section are bounded. */
    private static final long MAX_CHARACTERS = 1L << 30;

    private PackedTokens() {}

    static void write(TokenBuffer tokens, PackedOutput out) throws IOException {
        try (JsonParser in = tokens.asParser()) {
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
                    case VALUE_TRUE, VALUE_FALSE -> out.tag(PackedTag.BOOLEAN, token == JsonToken.VALUE_TRUE ? 1 : 0);
                    case VALUE_NULL -> out.tag(PackedTag.NULL);
                    case VALUE_EMBEDDED_OBJECT -> out.bytes((byte[]) in.getEmbeddedObject());
                    case NOT_AVAILABLE -> throw new IllegalStateException("a buffer has all its tokens");
                }
            }
        }
    }

    /** Reads one whole value. */
    static TokenBuffer read(PackedInput in) {
        TokenBuffer tokens = TokenBuffer.forGeneration();
        BitSet isObject = new BitSet();
        int depth = 0;
        long characters = 0;
        boolean awaitsName = false;
        do {
            PackedTag tag = in.next();
            StateRegistry.require(awaitsName == (tag == PackedTag.NAME || tag == PackedTag.END_OBJECT));
            if (tag == PackedTag.START_OBJECT || tag == PackedTag.START_ARRAY) {
                isObject.set(++depth, tag == PackedTag.START_OBJECT);
            } else if (tag == PackedTag.END_OBJECT || tag == PackedTag.END_ARRAY) {
                StateRegistry.require(depth > 0 && isObject.get(depth--) == (tag == PackedTag.END_OBJECT));
            }
            characters += copy(tag, in, tokens);
            awaitsName = tag != PackedTag.NAME && isObject.get(depth);
            StateRegistry.require(depth <= StateCodec.MAX_NESTING && characters <= MAX_CHARACTERS);
        } while (depth > 0);
        return tokens;
    }

    /** Returns how many characters the token has. */
    private static int copy(PackedTag tag, PackedInput in, TokenBuffer tokens) {
        String text =
                tag == PackedTag.NAME || tag == PackedTag.STRING ? in.string().value() : "";
        switch (tag) {
            case START_OBJECT -> tokens.writeStartObject();
            case END_OBJECT -> tokens.writeEndObject();
            case START_ARRAY -> tokens.writeStartArray();
            case END_ARRAY -> tokens.writeEndArray();
            case NAME -> tokens.writeName(text);
            case STRING -> tokens.writeString(text);
            case SMALL_INTEGER -> tokens.writeNumber(in.operand());
            case INTEGER -> tokens.writeNumber(in.number());
            case DECIMAL -> tokens.writeNumber(in.decimal());
            case BOOLEAN -> tokens.writeBoolean(in.operand() != 0);
            case NULL -> tokens.writeNull();
            case BYTES -> tokens.writeEmbeddedObject(in.bytes());
            case OBJECT, ARRAY, KEYS, REPEAT -> StateRegistry.require(false);
        }
        return text.length();
    }
}
