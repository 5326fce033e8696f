package dev.kubesim.engine.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kubesim.engine.model.JsonString;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Reads what {@link PackedOutput} wrote. Damage shows as an {@link IndexOutOfBoundsException}. */
final class PackedInput {
    /** An item can be one byte, and takes many times that once it is read. */
    private static final int MAX_ITEMS = 1 << 26;

    private final byte[] bytes;
    private final List<JsonString> strings = new ArrayList<>();
    private int position;
    private int items;
    private int operand;

    PackedInput(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    PackedTag next() {
        long item = number();
        Objects.checkIndex(items++, MAX_ITEMS);
        operand = (int) Objects.checkIndex(item >>> PackedTag.BITS, Integer.MAX_VALUE + 1L);
        return PackedTag.of(item);
    }

    /** Of the last tag. */
    int operand() {
        return operand;
    }

    /** The operand as a count of things still to come, each of which takes a byte at least. */
    int count() {
        Objects.checkFromIndexSize(position, operand, bytes.length);
        return operand;
    }

    JsonString string() {
        if (operand > 0) {
            return strings.get(operand - 1);
        }
        long header = number();
        Objects.checkFromIndexSize(position, header >>> 1, bytes.length);
        int length = (int) (header >>> 1);
        JsonString string = new JsonString((header & 1) == 0 ? narrow(length) : wide(length));
        strings.add(string);
        return string;
    }

    private String narrow(int length) {
        position += length;
        return new String(bytes, position - length, length, ISO_8859_1);
    }

    private String wide(int length) {
        char[] characters = new char[length];
        for (int index = 0; index < length; index++) {
            characters[index] = (char) number();
        }
        return new String(characters);
    }

    double decimal() {
        return Double.longBitsToDouble(Long.reverseBytes(number()));
    }

    byte[] bytes() {
        int length = count();
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    boolean isAtEnd() {
        return position == bytes.length;
    }
}
