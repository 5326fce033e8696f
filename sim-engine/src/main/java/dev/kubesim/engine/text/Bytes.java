package dev.kubesim.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable run of bytes: a file's content, a request's body, a command's output, a snapshot. */
public final class Bytes {
    public static final Bytes EMPTY = new Bytes(ByteString.EMPTY);

    private final ByteString content;

    private Bytes(ByteString content) {
        this.content = content;
    }

    public static Bytes copyOf(byte[] content) {
        return new Bytes(ByteString.copyFrom(content));
    }

    public static Bytes utf8(String text) {
        return owning(text.getBytes(UTF_8));
    }

    /** Shares the pieces, so that no array as large as the whole is needed. */
    public static Bytes join(List<Bytes> pieces) {
        return new Bytes(ByteString.copyFrom(Lists.transform(pieces, piece -> piece.content)));
    }

    private static Bytes owning(byte[] content) {
        return new Bytes(UnsafeByteOperations.unsafeWrap(content));
    }

    public byte[] toArray() {
        return content.toByteArray();
    }

    public InputStream stream() {
        return content.newInput();
    }

    /** Decodes as UTF-8. */
    public String text() {
        return content.toStringUtf8();
    }

    public int size() {
        return content.size();
    }

    public boolean isEmpty() {
        return content.isEmpty();
    }

    public boolean isAllZeros() {
        return IntStream.range(0, size()).allMatch(index -> at(index) == 0);
    }

    /** The byte there, from 0 to 255. */
    public int at(int index) {
        return Byte.toUnsignedInt(content.byteAt(index));
    }

    /** A copy, so that it does not keep the rest in memory. */
    public Bytes slice(int from, int to) {
        return from == 0 && to == size()
                ? this
                : owning(content.substring(from, to).toByteArray());
    }

    public Bytes plus(Bytes more) {
        if (isEmpty() || more.isEmpty()) {
            return isEmpty() ? more : this;
        }
        return owning(content.concat(more.content).toByteArray());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && content.equals(bytes.content);
    }

    @Override
    public int hashCode() {
        return content.hashCode();
    }

    @Override
    public String toString() {
        return text();
    }
}
