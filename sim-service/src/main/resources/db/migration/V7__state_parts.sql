-- A large state goes on in these tables, after the start that its own row holds.
CREATE TABLE checkpoint_part (
    simulation_id UUID NOT NULL,
    timeline      INTEGER NOT NULL,
    steps         BIGINT NOT NULL,
    now_millis    BIGINT NOT NULL,
    start_byte    INTEGER NOT NULL,
    content       BYTEA NOT NULL,
    PRIMARY KEY (simulation_id, timeline, steps, now_millis, start_byte),
    FOREIGN KEY (simulation_id, timeline, steps, now_millis)
        REFERENCES checkpoint (simulation_id, timeline, steps, now_millis) ON DELETE CASCADE
);

CREATE TABLE snapshot_part (
    simulation_id UUID NOT NULL,
    name          VARCHAR(63) NOT NULL,
    start_byte    INTEGER NOT NULL,
    content       BYTEA NOT NULL,
    PRIMARY KEY (simulation_id, name, start_byte),
    FOREIGN KEY (simulation_id, name) REFERENCES snapshot (simulation_id, name) ON DELETE CASCADE
);

ALTER TABLE snapshot ADD COLUMN size_bytes INTEGER;
UPDATE snapshot SET size_bytes = OCTET_LENGTH(state);
