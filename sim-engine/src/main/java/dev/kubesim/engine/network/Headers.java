package dev.kubesim.engine.network;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The headers of an HTTP message, in order. A name may repeat, and is found in any case. */
public record Headers(List<Header> all) {
    public static final Headers NONE = new Headers(List.of());

    /** One line of them. */
    public record Header(String name, String value) {
        /** Empty unless the line is "Name: value". */
        public static Optional<Header> parse(String line) {
            int colon = line.indexOf(':');
            return colon > 0
                    ? Optional.of(new Header(
                            line.substring(0, colon), line.substring(colon + 1).strip()))
                    : Optional.empty();
        }

        public boolean isNamed(String wanted) {
            return Ascii.equalsIgnoreCase(name, wanted);
        }

        @Override
        public String toString() {
            return name + ": " + value;
        }
    }

    public Headers {
        all = List.copyOf(all);
    }

    public static Headers of(String name, String value) {
        return NONE.plus(name, value);
    }

    /** The first of that name. */
    public Optional<String> find(String name) {
        return all.stream()
                .filter(header -> header.isNamed(name))
                .map(Header::value)
                .findFirst();
    }

    /** The first of that name, or "". */
    public String get(String name) {
        return find(name).orElse("");
    }

    /** With this one at the end, beside any of its name. */
    public Headers plus(String name, String value) {
        return new Headers(ImmutableList.<Header>builder()
                .addAll(all)
                .add(new Header(name, value))
                .build());
    }

    /** With this one at the end, in place of all of its name. */
    public Headers with(String name, String value) {
        return new Headers(all.stream().filter(header -> !header.isNamed(name)).toList()).plus(name, value);
    }

    public boolean isChunked() {
        return Ascii.equalsIgnoreCase(get("Transfer-Encoding"), "chunked");
    }

    /** With a Content-Length, unless they already say where the body ends. */
    public Headers withLengthOf(Bytes body) {
        return isChunked() || find("Content-Length").isPresent()
                ? this
                : plus("Content-Length", Integer.toString(body.size()));
    }

    /** The first value of each. */
    SortedMap<String, String> byLowerCaseName() {
        SortedMap<String, String> values = new TreeMap<>();
        all.forEach(header -> values.putIfAbsent(Ascii.toLowerCase(header.name()), header.value()));
        return values;
    }
}
