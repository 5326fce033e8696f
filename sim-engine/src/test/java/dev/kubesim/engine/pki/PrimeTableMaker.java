package dev.kubesim.engine.pki;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.kubesim.engine.text.Work;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** Prints primes.txt, in a minute or two. */
final class PrimeTableMaker {
    private static final int PER_LINE = 24;

    private PrimeTableMaker() {}

    public static void main(String[] arguments) {
        System.out.println(
                "# A size in bits, and how far each prime of that size lies from its starting point. PrimeTableMaker prints this file.");
        ImmutableMap.of(1024, 1024, 1536, 256, 2048, 256).forEach((bits, count) -> {
            List<BigInteger> distances = IntStream.range(0, count)
                    .mapToObj(index -> Primes.startInTable(bits, index))
                    .map(start -> Primes.firstFrom(start, Work.UNCOUNTED).subtract(start))
                    .toList();
            Lists.partition(distances, PER_LINE)
                    .forEach(line ->
                            System.out.println(bits + " " + Joiner.on(' ').join(line)));
        });
    }
}
