package dev.kubesim.engine.node.runtime;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Divides CPU as the kernel's scheduler does: by weight, with what one does not want going to the others. */
final class FairShare {
    record Claim(double wanted, double weight) {}

    private FairShare() {}

    /** With 4000 to give, claims of 500, 4000 and 4000 at weights 1, 1 and 3 get 500, 875 and 2625. */
    static <T> double[] of(double capacity, List<T> claimants, Function<T, Claim> claimOf) {
        Claim[] claims = new Claim[claimants.size()];
        double[] granted = new double[claims.length];
        double wanted = 0;
        double weight = 0;
        for (int index = 0; index < claims.length; index++) {
            claims[index] = claimOf.apply(claimants.get(index));
            granted[index] = claims[index].wanted();
            wanted += claims[index].wanted();
            weight += claims[index].weight();
        }
        if (wanted <= capacity) {
            return granted;
        }
        List<Integer> modestFirst = IntStream.range(0, claims.length)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> claims[index].wanted() / claims[index].weight()))
                .toList();
        double left = capacity;
        for (int index : modestFirst) {
            granted[index] = Math.min(claims[index].wanted(), left * claims[index].weight() / weight);
            left -= granted[index];
            weight -= claims[index].weight();
        }
        return granted;
    }
}
