package dev.kubesim.service.storage;

import dev.kubesim.engine.model.JsonText;
import dev.kubesim.service.contract.ClockMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * How far a simulation has come.
 *
 * @param revision no client has seen a higher resourceVersion, so a restore goes on above it
 * @param failure why it cannot go on, if it cannot
 */
public record Head(
        Moment moment,
        long lastEventId,
        ClockSetting clock,
        long revision,
        Oversight oversight,
        @Nullable String failure) {
    /** What comes before a new simulation's first timeline. */
    public static Head unborn(ClockSetting clock) {
        return new Head(new Moment(0, 0, 0), 0, clock, 0, Oversight.NONE, null);
    }

    public Head failed(String cause) {
        return new Head(moment, lastEventId, clock, revision, oversight, cause);
    }

    public Head at(long nowMillis) {
        Moment later = new Moment(moment.timeline(), moment.steps(), nowMillis);
        return new Head(later, lastEventId, clock, revision, oversight, failure);
    }

    static Head in(ResultSet row) throws SQLException {
        String failure = row.getString("failure");
        return new Head(
                Moment.in(row),
                row.getLong("last_event_id"),
                new ClockSetting(ClockMode.fromValue(row.getString("clock_mode")), row.getDouble("clock_speed")),
                row.getLong("revision"),
                new Oversight(
                        row.getBoolean("clock_is_held"), row.getInt("floor_timeline"), row.getLong("floor_steps")),
                failure == null ? null : JsonText.parse(failure).asText());
    }
}
