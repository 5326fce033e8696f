package dev.kubesim.engine.node.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.kernel.RandomStream;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ResourceArithmeticTest {
    private static final long PERIOD = 15_000;

    @ParameterizedTest
    @CsvSource({"0, 2, 1", "100, 102, 4", "250, 256, 10", "1000, 1024, 39", "2000, 2048, 79", "300000, 262144, 10000"})
    void aRequestGivesSharesAndAWeight(long requestMillis, long shares, long weight) {
        Cgroup cgroup = new Cgroup(requestMillis, 0, 0, 0);
        assertThat(List.of(cgroup.shares(), cgroup.weight())).containsExactly(shares, weight);
    }

    @ParameterizedTest
    @CsvSource({"0, max 100000", "1, 1000 100000", "500, 50000 100000", "2000, 200000 100000"})
    void aLimitGivesAQuota(long limitMillis, String cpuMax) {
        assertThat(new Cgroup(0, limitMillis, 0, 0).cpuMax()).isEqualTo(cpuMax);
    }

    @Test
    void whatOneDoesNotWantGoesToTheOthersByWeight() {
        List<FairShare.Claim> claims =
                List.of(new FairShare.Claim(4000, 3), new FairShare.Claim(500, 1), new FairShare.Claim(4000, 1));
        assertThat(FairShare.of(4000, claims, claim -> claim)).containsExactly(2625, 500, 875);
        assertThat(FairShare.of(9000, claims, claim -> claim)).containsExactly(4000, 500, 4000);
    }

    @Test
    void aMeterRecallsWhatAScraperWouldHaveSeen() {
        RandomStream random = new RandomStream(7);
        Meter meter = new Meter();
        SortedMap<Long, Double> scraped = new TreeMap<>();
        double value = 0;
        double rate = 0;
        for (long now = 0; now < 3_000_000; now += 1000) {
            if (now % PERIOD == 0) {
                scraped.put(now, value);
            }
            if (random.nextInt(20) == 0) {
                value += random.nextInt(500);
                rate = random.nextInt(4);
                meter.set(now, value, rate, PERIOD);
            }
            for (long scrape : scraped.tailMap(now - 2 * PERIOD + 1).keySet()) {
                assertThat(meter.atScrape(scrape, PERIOD))
                        .as("scrape %s, at %s", scrape, now)
                        .isEqualTo(scraped.get(scrape));
            }
            value += rate * 1000;
        }
    }
}
