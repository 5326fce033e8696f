package dev.kubesim.engine.program.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Longs;
import java.util.Optional;

/** The part of a file that a Range header asks for, from its first byte to just after its last. */
public record ByteRange(int from, int to, int size) {
    private static final java.util.regex.Pattern SINGLE =
            java.util.regex.Pattern.compile("bytes=(\\d{0,18})-(\\d{0,18})");

    /** Empty unless the header names one range. A server may answer any other with the whole file. */
    public static Optional<ByteRange> parse(String header, int size) {
        var range = SINGLE.matcher(header);
        if (!range.matches() || size == 0) {
            return Optional.empty();
        }
        Long first = Longs.tryParse(range.group(1));
        Long last = Longs.tryParse(range.group(2));
        long from = first != null ? first : size - Math.min(size, requireNonNullElse(last, 0L));
        long to = first == null || last == null ? size : last + 1;
        return Optional.of(new ByteRange((int) Math.min(from, size), (int) Math.min(to, size), size));
    }

    public boolean isSatisfiable() {
        return from < to;
    }

    /** The value of Content-Range. */
    @Override
    public String toString() {
        return "bytes " + (isSatisfiable() ? from + "-" + (to - 1) : "*") + "/" + size;
    }
}
