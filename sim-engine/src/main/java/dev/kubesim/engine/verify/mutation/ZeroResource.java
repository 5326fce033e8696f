package dev.kubesim.engine.verify.mutation;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Makes every amount of memory, or of CPU, 0. A limit of 0 alone is refused, for being below its request. */
final class ZeroResource implements Mutations.Edit {
    @Override
    public Stream<Mutant> of(Solution solution) {
        return Stream.of("memory", "cpu").flatMap(resource -> {
            List<Value> amounts = solution.values()
                    .filter(value ->
                            value.key().equals(resource) && value.label().matches("(requests|limits)\\..*"))
                    .sorted(Comparator.comparingInt(
                                    (Value value) -> value.span().start())
                            .reversed())
                    .toList();
            StringBuilder script = new StringBuilder(solution.script());
            amounts.forEach(amount ->
                    script.replace(amount.span().start(), amount.span().end(), "0"));
            return amounts.size() < 2
                    ? Stream.empty()
                    : Stream.of(new Mutant("zero all " + resource, script.toString()));
        });
    }
}
