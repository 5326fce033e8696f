package dev.kubesim.service.storage;

import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The standing of each lab that runs a scenario. */
@Repository
public class Standings {
    private final JdbcClient jdbc;

    Standings(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<Standing> find(SimulationKey key) {
        return jdbc.sql("SELECT body FROM standing WHERE simulation_id = ?")
                .param(key.id())
                .query((row, number) -> StoredJson.read(row.getString("body"), Standing.class))
                .optional();
    }

    void save(SimulationKey key, Standing standing, boolean isNew) {
        jdbc.sql(
                        isNew
                                ? "INSERT INTO standing (scenario_hash, body, simulation_id) VALUES (?, ?, ?)"
                                : "UPDATE standing SET scenario_hash = ?, body = ? WHERE simulation_id = ?")
                .params(standing.scenarioHash(), StoredJson.write(standing), key.id())
                .update();
    }
}
