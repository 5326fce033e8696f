package dev.kubesim.service.scenario;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.scenario.ScenarioResources;
import dev.kubesim.service.storage.Checksums;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Repository;

/** How the last verification of each file ended, by the file's hash. It waits for the database. */
@Repository
class Verifications {
    /** How long a draft's outcome waits for the draft to be stored. */
    private static final Duration DRAFT_LIFE = Duration.ofDays(7);

    private static final ImmutableSet<String> BUILT_IN = ScenarioResources.builtInNames().stream()
            .map(name -> Checksums.of(ScenarioResources.builtIn(name).orElseThrow()))
            .collect(ImmutableSet.toImmutableSet());

    enum Outcome {
        NONE,
        FAILED,
        PASSED,
        /** It passed, and no cheat wins that its author has not accepted. */
        STRICT;

        String word() {
            return Ascii.toLowerCase(name());
        }
    }

    private final JdbcClient jdbc;

    Verifications(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The build verifies the built-in files. */
    Outcome of(String tenant, String hash) {
        if (BUILT_IN.contains(hash)) {
            return Outcome.STRICT;
        }
        return jdbc.sql("SELECT outcome FROM verification WHERE tenant = ? AND hash = ?")
                .params(tenant, hash)
                .query((row, number) -> Outcome.valueOf(Ascii.toUpperCase(row.getString("outcome"))))
                .optional()
                .orElse(Outcome.NONE);
    }

    void record(String tenant, String hash, Outcome outcome) {
        if (!update(tenant, hash, outcome)) {
            try {
                jdbc.sql("INSERT INTO verification (tenant, hash, outcome, verified_millis) VALUES (?, ?, ?, ?)")
                        .params(tenant, hash, outcome.word(), System.currentTimeMillis())
                        .update();
            } catch (DuplicateKeyException anotherCallWasFirst) {
                update(tenant, hash, outcome);
            }
        }
    }

    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.HOURS)
    void removeUnused() {
        jdbc.sql("""
                        DELETE FROM verification WHERE verified_millis < ?
                        AND NOT EXISTS (SELECT 1 FROM scenario s WHERE s.tenant = verification.tenant AND s.hash = verification.hash)
                        AND NOT EXISTS (SELECT 1 FROM pinned_scenario p WHERE p.tenant = verification.tenant AND p.hash = verification.hash)""").param(System.currentTimeMillis() - DRAFT_LIFE.toMillis()).update();
    }

    private boolean update(String tenant, String hash, Outcome outcome) {
        return jdbc.sql("UPDATE verification SET outcome = ?, verified_millis = ? WHERE tenant = ? AND hash = ?")
                        .params(outcome.word(), System.currentTimeMillis(), tenant, hash)
                        .update()
                > 0;
    }
}
