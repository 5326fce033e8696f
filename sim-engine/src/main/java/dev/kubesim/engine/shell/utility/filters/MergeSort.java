package dev.kubesim.engine.shell.utility.filters;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A stable sort of lines that can pause after any comparison. */
@Stored("sort")
final class MergeSort {
    /** Every line ends with a newline. */
    private String text = "";

    private int taken;

    /** Sorted runs, each more than twice as long as the next, but for the last two while they are merged. */
    private final List<List<String>> runs = new ArrayList<>();

    private List<String> merged = new ArrayList<>();
    private int left;
    private int right;

    static MergeSort of(String text) {
        MergeSort sort = new MergeSort();
        sort.text = text;
        return sort;
    }

    /** Returns whether it has finished. */
    boolean advance(Comparator<String> order, boolean dropsEqual, Context context) {
        while (taken < text.length() || runs.size() > 1) {
            if (context.isSliceOver()) {
                return false;
            }
            int last = runs.size() - 1;
            if (last > 0
                    && (taken == text.length()
                            || 2 * runs.get(last).size() >= runs.get(last - 1).size())) {
                mergeOne(runs.get(last - 1), runs.get(last), order, dropsEqual, context);
            } else {
                int end = text.indexOf('\n', taken);
                context.spend(1);
                context.charge(100L + end - taken);
                runs.add(List.of(text.substring(taken, end)));
                taken = end + 1;
            }
        }
        return true;
    }

    private void mergeOne(
            List<String> first, List<String> second, Comparator<String> order, boolean dropsEqual, Context context) {
        context.charge(30);
        int sign = left == first.size()
                ? 1
                : right == second.size() ? -1 : order.compare(first.get(left), second.get(right));
        merged.add(sign <= 0 ? first.get(left++) : second.get(right++));
        right += sign == 0 && dropsEqual ? 1 : 0;
        if (left == first.size() && right == second.size()) {
            runs.remove(runs.size() - 1);
            runs.set(runs.size() - 1, merged);
            merged = new ArrayList<>();
            left = 0;
            right = 0;
        }
    }

    String result(Context context) {
        context.charge(
                2L * text.length() + (runs.isEmpty() ? 0 : 40L * runs.get(0).size()));
        return runs.isEmpty() ? "" : String.join("\n", runs.get(0)) + "\n";
    }
}
