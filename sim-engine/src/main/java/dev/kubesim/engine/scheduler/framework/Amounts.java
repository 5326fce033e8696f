package dev.kubesim.engine.scheduler.framework;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Amounts of resources as the scheduler counts them: CPU in thousandths, the rest in whole units.
 *
 * @param others ephemeral storage, huge pages and extended resources; none is zero
 */
public record Amounts(long milliCpu, long memory, ImmutableSortedMap<String, Long> others) {
    public static final Amounts NONE = new Amounts(0, 0, ImmutableSortedMap.of());

    /** 4 PiB. Sums and percentages of amounts up to this do not overflow. */
    private static final long MAX_AMOUNT = 1L << 52;

    public static Amounts of(Map<String, Quantity> quantities) {
        ImmutableSortedMap.Builder<String, Long> others = ImmutableSortedMap.naturalOrder();
        quantities.forEach((name, quantity) -> {
            if (!name.equals("cpu") && !name.equals("memory") && !name.equals("pods") && quantity.signum() != 0) {
                others.put(name, Math.min(quantity.value(), MAX_AMOUNT));
            }
        });
        return new Amounts(
                Math.min(quantities.getOrDefault("cpu", Quantity.ZERO).millis(), MAX_AMOUNT),
                Math.min(quantities.getOrDefault("memory", Quantity.ZERO).value(), MAX_AMOUNT),
                others.buildOrThrow());
    }

    public static Amounts of(JsonObject resourceList) {
        return of(Maps.transformValues(resourceList.toMap(), Quantity::from));
    }

    public long other(String name) {
        Long amount = others.get(name);
        return amount == null ? 0 : amount;
    }

    /** Adds the other amounts (+1) or takes them away (-1). */
    Amounts plus(Amounts change, int sign) {
        ImmutableSortedMap<String, Long> summed = others;
        if (!change.others.isEmpty()) {
            SortedMap<String, Long> sums = new TreeMap<>(others);
            change.others.forEach((name, amount) -> sums.merge(name, sign * amount, Long::sum));
            sums.values().removeIf(amount -> amount == 0);
            summed = ImmutableSortedMap.copyOfSorted(sums);
        }
        return new Amounts(milliCpu + sign * change.milliCpu, memory + sign * change.memory, summed);
    }
}
