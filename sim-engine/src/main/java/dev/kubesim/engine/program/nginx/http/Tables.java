package dev.kubesim.engine.program.nginx.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.program.nginx.config.Block;
import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.Units;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.text.IpAddress;
import dev.kubesim.engine.text.IpBlock;
import dev.kubesim.engine.text.Work;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.Optional;

/** The row that "geo" or "split_clients" chooses. */
final class Tables {
    private static final int MURMUR_FACTOR = 0x5bd1e995;

    private Tables() {}

    /** The narrowest block that holds the address. */
    static String byAddress(Block table, String text, Work work) {
        work.charge(3000L * table.directives().size());
        Optional<IpAddress> address = IpAddress.parse(text);
        return table.directives().stream()
                .filter(row -> row.arguments().size() == 1
                        && (row.name().equals(text)
                                || address.flatMap(known ->
                                                IpBlock.parse(row.name()).filter(block -> block.contains(known)))
                                        .isPresent()))
                .max(Comparator.comparingLong(row -> row.name().contains("/")
                        ? Units.number(Cut.at('/', row.name()).after())
                        : Long.MAX_VALUE))
                .or(() -> table.own("default").stream().findFirst())
                .map(row -> row.argument(0))
                .orElse("");
    }

    /** The rows share out the range of the key's hash. */
    static String byShare(Block table, String key, Work work) {
        work.charge(300L * table.directives().size() + 5L * key.length());
        long hash = Integer.toUnsignedLong(murmur2(key.getBytes(UTF_8)));
        long end = 0;
        for (Directive row : table.directives()) {
            end += Math.round(100 * Numbers.leading(row.name())) * 0xffffffffL / 10_000;
            if (hash < end || row.name().equals("*")) {
                return row.argument(0);
            }
        }
        return "";
    }

    /** MurmurHash2 with a seed of 0. Guava has only its successor. */
    private static int murmur2(byte[] key) {
        ByteBuffer bytes = ByteBuffer.wrap(key).order(ByteOrder.LITTLE_ENDIAN);
        int hash = key.length;
        while (bytes.remaining() >= Integer.BYTES) {
            int word = bytes.getInt() * MURMUR_FACTOR;
            hash = (hash * MURMUR_FACTOR) ^ ((word ^ (word >>> 24)) * MURMUR_FACTOR);
        }
        if (bytes.hasRemaining()) {
            for (int shift = 0; bytes.hasRemaining(); shift += Byte.SIZE) {
                hash ^= Byte.toUnsignedInt(bytes.get()) << shift;
            }
            hash *= MURMUR_FACTOR;
        }
        hash = (hash ^ (hash >>> 13)) * MURMUR_FACTOR;
        return hash ^ (hash >>> 15);
    }
}
