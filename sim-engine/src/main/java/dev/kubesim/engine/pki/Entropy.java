package dev.kubesim.engine.pki;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.math.BigInteger;
import java.util.function.LongSupplier;

/** Bytes and numbers from a lab's stream of random values. */
public final class Entropy {
    private Entropy() {}

    public static byte[] bytes(int count, LongSupplier random) {
        byte[] bytes = new byte[count];
        long bits = 0;
        for (int index = 0; index < count; index++) {
            bits = index % Long.BYTES == 0 ? random.getAsLong() : bits >>> Byte.SIZE;
            bytes[index] = (byte) bits;
        }
        return bytes;
    }

    /** Of at most that many bits. */
    public static BigInteger number(int bits, LongSupplier random) {
        return new BigInteger(1, bytes((bits + 7) / 8, random)).shiftRight(-bits & 7);
    }

    /** A stream that follows from a text, for what is built in. */
    public static LongSupplier named(String name) {
        int[] drawn = {0};
        return () -> Hashing.sha256().hashString(name + " " + drawn[0]++, UTF_8).asLong();
    }
}
