-- What each lab has in the database, counting 100 bytes more for each row. It is apart from the rows that commits lock.
CREATE TABLE stored_bytes (
    simulation_id UUID PRIMARY KEY REFERENCES simulation ON DELETE CASCADE,
    tenant        VARCHAR(63) NOT NULL,
    bytes         BIGINT NOT NULL
);
CREATE INDEX stored_bytes_by_tenant ON stored_bytes (tenant);

INSERT INTO stored_bytes (simulation_id, tenant, bytes)
SELECT id, tenant,
      (SELECT COALESCE(SUM(100 + OCTET_LENGTH(input)), 0) FROM journal WHERE simulation_id = simulation.id)
    + (SELECT COALESCE(SUM(100 + OCTET_LENGTH(body)), 0) FROM event_batch WHERE simulation_id = simulation.id)
    + (SELECT COALESCE(SUM(100 + OCTET_LENGTH(state)), 0) FROM checkpoint WHERE simulation_id = simulation.id)
    + (SELECT COALESCE(SUM(100 + OCTET_LENGTH(content)), 0) FROM checkpoint_part WHERE simulation_id = simulation.id)
    + (SELECT COALESCE(SUM(100 + OCTET_LENGTH(state)), 0) FROM snapshot WHERE simulation_id = simulation.id)
    + (SELECT COALESCE(SUM(100 + OCTET_LENGTH(content)), 0) FROM snapshot_part WHERE simulation_id = simulation.id)
FROM simulation;

-- stored_bytes is what the tenant has besides its labs.
ALTER TABLE tenant ADD COLUMN stored_bytes BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE tenant ADD COLUMN max_stored_bytes BIGINT;
ALTER TABLE tenant ADD COLUMN max_stored_bytes_per_simulation BIGINT;

UPDATE tenant SET stored_bytes =
    (SELECT COALESCE(SUM(100 + COALESCE(OCTET_LENGTH(body), 0)), 0) FROM idempotent_call WHERE tenant = tenant.name);

-- The lab that a kept answer is charged to. Without one, it is the tenant's own.
ALTER TABLE idempotent_call ADD COLUMN simulation_id UUID;
CREATE INDEX idempotent_call_by_simulation ON idempotent_call (simulation_id);

CREATE TABLE idempotent_call_part (
    id         VARCHAR(64) NOT NULL REFERENCES idempotent_call ON DELETE CASCADE,
    start_byte INTEGER NOT NULL,
    content    BYTEA NOT NULL,
    PRIMARY KEY (id, start_byte)
);
