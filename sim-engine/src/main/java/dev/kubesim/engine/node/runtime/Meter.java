package dev.kubesim.engine.node.runtime;

import com.google.common.math.LongMath;

/**
 * A value that changes at a steady rate between the moments when it is set. It remembers what it was at the last two
 * scrapes, so metrics-server needs no timer.
 */
public final class Meter {
    private double value;
    private double perMillisecond;
    private long sinceMillis;

    /** At the last scrape that was not after {@code sinceMillis}, and at the one before that. */
    private double atScrape;

    private double atScrapeBefore;

    public double at(long millis) {
        return value + perMillisecond * (double) (millis - sinceMillis);
    }

    public double perMillisecond() {
        return perMillisecond;
    }

    /** The value at one of the last two scrapes. Scrapes are at the multiples of their period. */
    public double atScrape(long scrapeMillis, long periodMillis) {
        if (scrapeMillis > sinceMillis) {
            return at(scrapeMillis);
        }
        return scrapeMillis == lastScrape(sinceMillis, periodMillis) ? atScrape : atScrapeBefore;
    }

    /** The mean rate per second between the last two scrapes. */
    public double perSecondAtScrape(long scrapeMillis, long periodMillis) {
        return (atScrape(scrapeMillis, periodMillis) - atScrape(scrapeMillis - periodMillis, periodMillis))
                * 1000
                / (double) periodMillis;
    }

    public static long lastScrape(long millis, long periodMillis) {
        return millis - Math.floorMod(millis, periodMillis);
    }

    /** When it will have risen to a level, or {@link Long#MAX_VALUE}. */
    public long reaches(double level, long nowMillis) {
        double missing = level - at(nowMillis);
        if (missing <= 0) {
            return nowMillis;
        }
        return perMillisecond > 0
                ? LongMath.saturatedAdd(nowMillis, (long) Math.ceil(missing / perMillisecond))
                : Long.MAX_VALUE;
    }

    void set(long nowMillis, double newValue, double newPerMillisecond, long periodMillis) {
        long scrape = lastScrape(nowMillis, periodMillis);
        double latest = atScrape(scrape, periodMillis);
        atScrapeBefore = atScrape(scrape - periodMillis, periodMillis);
        atScrape = latest;
        value = newValue;
        perMillisecond = newPerMillisecond;
        sinceMillis = nowMillis;
    }

    void setRate(long nowMillis, double newPerMillisecond, long periodMillis) {
        if (newPerMillisecond != perMillisecond) {
            set(nowMillis, at(nowMillis), newPerMillisecond, periodMillis);
        }
    }
}
