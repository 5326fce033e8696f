package dev.kubesim.engine.scheduler;

import com.google.common.primitives.Longs;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scheduler.framework.ClusterView;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.NodeScorer;
import dev.kubesim.engine.scheduler.framework.Normalization;
import dev.kubesim.engine.scheduler.framework.PodInfo;
import dev.kubesim.engine.scheduler.framework.ScorePlugin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The scores of the nodes that fit a Pod. */
final class Ranking {
    @SuppressWarnings("ArrayRecordComponent") // Private, never compared, and filled for hundreds of nodes per Pod.
    private record Column(ScorePlugin plugin, NodeScorer scorer, long[] raw, long[] normalized) {}

    private final List<NodeInfo> nodes;
    private final List<Column> columns = new ArrayList<>();
    private final long[] totals;

    Ranking(PodInfo pod, List<NodeInfo> nodes, List<ScorePlugin> plugins, ClusterView cluster) {
        this.nodes = nodes;
        this.totals = new long[nodes.size()];
        for (ScorePlugin plugin : plugins) {
            plugin.scorerFor(pod, nodes, cluster).ifPresent(scorer -> addColumn(plugin, scorer));
        }
    }

    private void addColumn(ScorePlugin plugin, NodeScorer scorer) {
        long[] raw = new long[nodes.size()];
        for (int index = 0; index < raw.length; index++) {
            raw[index] = scorer.score().applyAsLong(nodes.get(index));
        }
        long[] normalized = plugin.normalization().apply(raw);
        int weight = plugin.weight();
        for (int index = 0; index < raw.length; index++) {
            totals[index] += weight * normalized[index];
        }
        columns.add(new Column(plugin, scorer, raw, normalized));
    }

    /** The positions of the nodes with the highest total. */
    int[] leaders() {
        long best = Longs.max(totals);
        return IntStream.range(0, totals.length)
                .filter(index -> totals[index] == best)
                .toArray();
    }

    NodeInfo node(int index) {
        return nodes.get(index);
    }

    long total(int index) {
        return totals[index];
    }

    /** The winner, then the best of the rest, as a {@code scheduling} event shows them. */
    List<JsonObject> describe(int winner, int limit) {
        boolean[] isShown = new boolean[totals.length];
        List<JsonObject> shown = new ArrayList<>();
        for (int next = winner; next >= 0 && shown.size() < limit; next = bestExcept(isShown)) {
            isShown[next] = true;
            shown.add(describe(next));
        }
        return shown;
    }

    private int bestExcept(boolean[] excepted) {
        int best = -1;
        for (int index = 0; index < totals.length; index++) {
            if (!excepted[index] && (best < 0 || totals[index] > totals[best])) {
                best = index;
            }
        }
        return best;
    }

    private JsonObject describe(int index) {
        List<JsonObject> scores = new ArrayList<>();
        for (Column column : columns) {
            long raw = column.raw()[index];
            long normalized = column.normalized()[index];
            int weight = column.plugin().weight();
            scores.add(JsonObject.of(
                    "plugin",
                    column.plugin().name(),
                    "weight",
                    weight,
                    "raw",
                    raw == Normalization.IGNORED ? null : raw,
                    "normalized",
                    normalized,
                    "weighted",
                    weight * normalized,
                    "why",
                    column.scorer().explanation().apply(nodes.get(index))));
        }
        return JsonObject.of("node", nodes.get(index).name(), "total", totals[index], "scores", scores);
    }
}
