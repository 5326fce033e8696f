package dev.kubesim.engine.network;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;

/** One steady client's history: stretches of time in each of which its rate and its success were constant. */
final class Flow {
    private static final long WINDOW_MILLIS = 10_000;

    record Stretch(long startMillis, double rate, double successRate) {}

    record Counts(double sent, double failed) {}

    String url = "";
    double requestsPerSecond;
    String reason = "";

    /** Only those that reach into the last ten seconds. The rest are in the two totals. */
    private final List<Stretch> stretches = new ArrayList<>();

    private double sentEarlier;
    private double failedEarlier;

    Stretch current() {
        return stretches.isEmpty() ? new Stretch(0, 0, 1) : stretches.get(stretches.size() - 1);
    }

    /** Totals move only here, when something changes, so they do not depend on how time was advanced. */
    void change(long nowMillis, double rate, double successRate) {
        if (rate == current().rate() && successRate == current().successRate()) {
            return;
        }
        stretches.removeIf(stretch -> stretch.startMillis() == nowMillis);
        stretches.add(new Stretch(nowMillis, rate, successRate));
        while (stretches.size() > 1 && stretches.get(1).startMillis() <= nowMillis - WINDOW_MILLIS) {
            Counts oldest = between(0, stretches.get(1).startMillis());
            sentEarlier += oldest.sent();
            failedEarlier += oldest.failed();
            stretches.remove(0);
        }
    }

    Counts total(long nowMillis) {
        Counts kept = between(0, nowMillis);
        return new Counts(sentEarlier + kept.sent(), failedEarlier + kept.failed());
    }

    Counts recent(long nowMillis) {
        return between(nowMillis - WINDOW_MILLIS, nowMillis);
    }

    private Counts between(long fromMillis, long toMillis) {
        double sent = 0;
        double failed = 0;
        long end = toMillis;
        for (Stretch stretch : Lists.reverse(stretches)) {
            double requests =
                    stretch.rate() * (double) Math.max(0, end - Math.max(fromMillis, stretch.startMillis())) / 1000;
            sent += requests;
            failed += requests * (1 - stretch.successRate());
            end = Math.min(end, stretch.startMillis());
        }
        return new Counts(sent, failed);
    }
}
