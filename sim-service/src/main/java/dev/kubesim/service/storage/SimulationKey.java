package dev.kubesim.service.storage;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;

/** Names one simulation for good: a later one may have its tenant and name, but never its id. */
public record SimulationKey(String tenant, String name, UUID id) {
    public static SimulationKey in(ResultSet row) throws SQLException {
        return new SimulationKey(row.getString("tenant"), row.getString("name"), row.getObject("id", UUID.class));
    }
}
