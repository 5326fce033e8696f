package dev.kubesim.service.storage;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;

/** Addresses one state of a simulation. Time alone cannot: it stands still while paused and goes back on a restore. */
public record Moment(int timeline, long steps, long nowMillis) {
    public static Moment in(ResultSet row) throws SQLException {
        return new Moment(row.getInt("timeline"), row.getLong("steps"), row.getLong("now_millis"));
    }

    /** In the order in which a simulation passed through them. */
    public boolean isAfter(Moment other) {
        return Comparator.comparingInt(Moment::timeline)
                        .thenComparingLong(Moment::steps)
                        .thenComparingLong(Moment::nowMillis)
                        .compare(this, other)
                > 0;
    }
}
