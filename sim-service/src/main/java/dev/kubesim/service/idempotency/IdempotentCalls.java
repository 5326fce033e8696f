package dev.kubesim.service.idempotency;

import com.google.common.base.Splitter;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.problem.Problem;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Repository;

/** The calls that came with a key. A key is taken before its call has any effect, so no crash lets one run twice. */
@Repository
class IdempotentCalls {
    private static final Duration RETENTION = Duration.ofHours(24);

    private final JdbcClient jdbc;

    IdempotentCalls(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Takes the key and gives nothing, or gives what the call that took it answered. */
    Optional<RecordedAnswer> begin(String id, String tenant, String fingerprint) {
        try {
            jdbc.sql("INSERT INTO idempotent_call (id, tenant, fingerprint, created_millis) VALUES (?, ?, ?, ?)")
                    .params(id, tenant, fingerprint, System.currentTimeMillis())
                    .update();
            return Optional.empty();
        } catch (DuplicateKeyException taken) {
            return Optional.of(jdbc.sql("SELECT * FROM idempotent_call WHERE id = ?")
                    .param(id)
                    .query((row, number) -> answerIn(row, fingerprint))
                    .optional()
                    .orElseThrow(IdempotentCalls::unanswered));
        }
    }

    void finish(String id, RecordedAnswer answer) {
        jdbc.sql("UPDATE idempotent_call SET status = ?, content_type = ?, body = ?, token_ids = ?, resume_path = ?"
                        + " WHERE id = ?")
                .param(answer.status())
                .param(answer.contentType())
                .param(answer.body().toArray())
                .param(String.join(",", answer.tokens()))
                .param(answer.resumePath())
                .param(id)
                .update();
    }

    /** Frees the key of a call that was refused. */
    void abandon(String id) {
        jdbc.sql("DELETE FROM idempotent_call WHERE id = ? AND status IS NULL")
                .param(id)
                .update();
    }

    @Scheduled(initialDelay = 1, fixedDelay = 10, timeUnit = TimeUnit.MINUTES)
    void forgetOldCalls() {
        jdbc.sql("DELETE FROM idempotent_call WHERE created_millis < ?")
                .param(System.currentTimeMillis() - RETENTION.toMillis())
                .update();
    }

    private static RecordedAnswer answerIn(ResultSet row, String fingerprint) throws SQLException {
        if (!row.getString("fingerprint").equals(fingerprint)) {
            throw new Problem(422, "Idempotency-Key: it was already used for a call with another path or body");
        }
        if (row.getObject("status") == null) {
            throw unanswered();
        }
        return new RecordedAnswer(
                row.getInt("status"),
                row.getString("content_type"),
                Bytes.copyOf(row.getBytes("body")),
                Splitter.on(',').omitEmptyStrings().splitToList(row.getString("token_ids")),
                row.getString("resume_path"));
    }

    private static Problem unanswered() {
        return Problem.conflict(
                "Idempotency-Key: the call with this key has no answer. If it is still under way, ask again later."
                        + " If it was cut off, as by a crash, it may or may not have taken effect, and this key will not run it"
                        + " again for " + RETENTION.toHours()
                        + " hours: check what it did, and if need be send it with a new key");
    }
}
