package dev.kubesim.engine.controller.job;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.Job;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Completion indexes as Kubernetes writes them: "0-3,5,6". Two neighbours are a list, and three are a range. */
final class Indexes {
    /** Far more Pods than a simulation can hold, and few enough to keep a bit for each. */
    private static final int MAX_INDEXES = 1 << 20;

    private Indexes() {}

    static int countOf(Job job) {
        return Math.min(MAX_INDEXES, job.completions().orElse(0));
    }

    /** Leaves out whatever is not an index below the limit. */
    static BitSet parse(String text, int limit) {
        BitSet indexes = new BitSet();
        for (String range : Splitter.on(',').omitEmptyStrings().split(text)) {
            List<String> ends = Splitter.on('-').splitToList(range);
            Integer first = Ints.tryParse(ends.get(0));
            Integer last = Ints.tryParse(ends.get(ends.size() - 1));
            if (first != null && last != null && first <= last && first < limit) {
                indexes.set(first, Math.min(last, limit - 1) + 1);
            }
        }
        return indexes;
    }

    static String format(BitSet indexes) {
        List<String> ranges = new ArrayList<>();
        int first = indexes.nextSetBit(0);
        while (first >= 0) {
            int last = indexes.nextClearBit(first) - 1;
            ranges.add(first == last ? Integer.toString(first) : first + (last == first + 1 ? "," : "-") + last);
            first = indexes.nextSetBit(last + 1);
        }
        return String.join(",", ranges);
    }
}
