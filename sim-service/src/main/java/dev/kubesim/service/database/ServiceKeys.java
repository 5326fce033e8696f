package dev.kubesim.service.database;

import java.security.SecureRandom;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Keys that are made at the first start and then shared by every replica. */
@Repository
public class ServiceKeys {
    private final JdbcClient jdbc;

    ServiceKeys(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public byte[] findOrCreate(String name, Supplier<byte[]> generate) {
        return find(name).orElseGet(() -> create(name, generate.get()));
    }

    /** A key of 256 random bits. */
    public byte[] findOrCreateRandom(String name) {
        return findOrCreate(name, () -> {
            byte[] random = new byte[32];
            new SecureRandom().nextBytes(random);
            return random;
        });
    }

    private byte[] create(String name, byte[] material) {
        try {
            jdbc.sql("INSERT INTO service_key (name, material) VALUES (?, ?)")
                    .params(name, material)
                    .update();
            return material;
        } catch (DuplicateKeyException anotherReplicaWasFirst) {
            return find(name).orElseThrow();
        }
    }

    private Optional<byte[]> find(String name) {
        return jdbc.sql("SELECT material FROM service_key WHERE name = ?")
                .param(name)
                .query((row, number) -> row.getBytes(1))
                .optional();
    }
}
