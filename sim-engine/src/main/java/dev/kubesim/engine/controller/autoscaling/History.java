package dev.kubesim.engine.controller.autoscaling;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What an autoscaler remembers: its recent recommendations, and the changes that it made. */
final class History {
    /** The longest periodSeconds that a policy may have. */
    private static final long LONGEST_PERIOD_MILLIS = 1_800_000;

    private record Entry(long atMillis, int replicas) {}

    String uid = "";
    long nextSyncMillis;

    private final List<Entry> recommendations = new ArrayList<>();
    private final List<Entry> changes = new ArrayList<>();

    /** The first is the size it found, so that a new autoscaler does not scale down at once. */
    void noteStart(long nowMillis, int replicas) {
        if (recommendations.isEmpty()) {
            recommendations.add(new Entry(nowMillis, replicas));
        }
    }

    void recommend(long nowMillis, int replicas, long keepMillis) {
        recommendations.removeIf(old -> old.replicas() == replicas || old.atMillis() < nowMillis - keepMillis);
        recommendations.add(new Entry(nowMillis, replicas));
    }

    IntStream recommendedAfter(long millis) {
        return recommendations.stream()
                .filter(entry -> entry.atMillis() > millis)
                .mapToInt(Entry::replicas);
    }

    void noteChange(long nowMillis, int difference) {
        changes.removeIf(old -> old.atMillis() <= nowMillis - LONGEST_PERIOD_MILLIS);
        changes.add(new Entry(nowMillis, difference));
    }

    int netChangeAfter(long millis) {
        return changes.stream()
                .filter(entry -> entry.atMillis() > millis)
                .mapToInt(Entry::replicas)
                .sum();
    }
}
