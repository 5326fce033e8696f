package dev.kubesim.engine.pki;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import dev.kubesim.engine.text.Work;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The factors of RSA keys. Finding those of a large key takes up to seconds, so the usual sizes are drawn from a table. Its
 * primes are what the same search finds from fixed starting points, and it holds only how far each lies from its own.
 */
final class Primes {
    static final BigInteger EXPONENT = BigInteger.valueOf(65_537);

    /** Up to this size, the longest search that can be expected fits in a step. */
    static final int MAX_SEARCHED_BITS = 768;

    private static final int SIEVED_BELOW = 4096;
    private static final int WINDOW = 16_384;

    /** By the size in bits. */
    private static final Supplier<Map<Integer, List<Integer>>> DISTANCES = Suppliers.memoize(Primes::load);

    private Primes() {}

    static boolean canDraw(int bits) {
        return bits <= MAX_SEARCHED_BITS || DISTANCES.get().containsKey(bits);
    }

    static BigInteger draw(int bits, LongSupplier random, Work work) {
        if (bits <= MAX_SEARCHED_BITS) {
            return firstFrom(start(bits, random), work);
        }
        return ofTable(bits, (int) Long.remainderUnsigned(random.getAsLong(), countInTable(bits)));
    }

    static int countInTable(int bits) {
        return requireNonNull(DISTANCES.get().get(bits)).size();
    }

    static BigInteger ofTable(int bits, int index) {
        return startInTable(bits, index)
                .add(BigInteger.valueOf(
                        requireNonNull(DISTANCES.get().get(bits)).get(index)));
    }

    static BigInteger startInTable(int bits, int index) {
        return start(bits, Entropy.named("prime " + bits + " " + index));
    }

    /** With its two highest bits set, so that the product of two has all its bits. */
    private static BigInteger start(int bits, LongSupplier random) {
        return Entropy.number(bits, random).setBit(bits - 1).setBit(bits - 2).setBit(0);
    }

    /** The JDK's own search draws from the host, and cannot be charged as it goes. Nobody chooses the start, so Fermat's test does. */
    static BigInteger firstFrom(BigInteger start, Work work) {
        BitSet composite = sieve(start, work);
        for (int distance = 0; ; distance += 2) {
            BigInteger candidate = start.add(BigInteger.valueOf(distance));
            if (!composite.get(distance)
                    && !candidate.mod(EXPONENT).equals(BigInteger.ONE)
                    && IntStream.of(2, 3, 5).allMatch(base -> passes(candidate, base, work))) {
                return candidate;
            }
        }
    }

    private static BitSet sieve(BigInteger start, Work work) {
        work.charge(500L * SIEVED_BELOW);
        BitSet composite = new BitSet(WINDOW);
        for (int divisor = 3; divisor < SIEVED_BELOW; divisor += 2) {
            int remainder = start.mod(BigInteger.valueOf(divisor)).intValue();
            for (int distance = (divisor - remainder) % divisor; distance < WINDOW; distance += divisor) {
                composite.set(distance);
            }
        }
        return composite;
    }

    private static boolean passes(BigInteger candidate, int base, Work work) {
        return power(BigInteger.valueOf(base), candidate.subtract(BigInteger.ONE), candidate, work)
                .equals(BigInteger.ONE);
    }

    static BigInteger power(BigInteger base, BigInteger exponent, BigInteger modulus, Work work) {
        work.charge(20_000 + (long) modulus.bitLength() * modulus.bitLength() * exponent.bitLength() / 1000);
        return base.modPow(exponent, modulus);
    }

    private static Map<Integer, List<Integer>> load() {
        Map<Integer, List<Integer>> distances = new TreeMap<>();
        try {
            for (String line : Resources.readLines(Resources.getResource(Primes.class, "primes.txt"), UTF_8)) {
                if (!line.startsWith("#")) {
                    List<Integer> numbers = Splitter.on(' ')
                            .splitToStream(line)
                            .map(Integer::valueOf)
                            .toList();
                    distances
                            .computeIfAbsent(numbers.get(0), bits -> new ArrayList<>())
                            .addAll(numbers.subList(1, numbers.size()));
                }
            }
        } catch (IOException missing) {
            throw new UncheckedIOException(missing);
        }
        return distances;
    }
}
