-- What happened in an attempt whose lab is gone.
CREATE TABLE recording (
    simulation_id UUID PRIMARY KEY REFERENCES attempt ON DELETE CASCADE,
    checksum      VARCHAR(64) NOT NULL
);

CREATE TABLE recording_part (
    simulation_id UUID NOT NULL REFERENCES recording ON DELETE CASCADE,
    start_byte    INTEGER NOT NULL,
    content       BYTEA NOT NULL,
    PRIMARY KEY (simulation_id, start_byte)
);

-- An assignment's latest regrade. Whoever works on it renews worked_millis, and any replica takes over one that is left.
CREATE TABLE regrade (
    id            UUID PRIMARY KEY,
    assignment_id UUID NOT NULL UNIQUE REFERENCES assignment ON DELETE CASCADE,
    scenario      VARCHAR(63) NOT NULL,
    scenario_hash VARCHAR(64) NOT NULL,
    earlier_hash  VARCHAR(64) NOT NULL,
    state         VARCHAR(16) NOT NULL,
    total         INTEGER NOT NULL,
    worked_millis BIGINT NOT NULL,
    error         VARCHAR,
    grades        VARCHAR
);
CREATE INDEX regrade_by_scenario ON regrade (scenario_hash);

-- The standing is the new one, and holds for as long as the attempt's own has the checksum in based_on.
CREATE TABLE regraded_attempt (
    regrade_id    UUID NOT NULL REFERENCES regrade ON DELETE CASCADE,
    simulation_id UUID NOT NULL REFERENCES attempt ON DELETE CASCADE,
    based_on      VARCHAR(64) NOT NULL,
    standing      VARCHAR NOT NULL,
    finding       VARCHAR NOT NULL,
    is_applied    BOOLEAN NOT NULL,
    PRIMARY KEY (regrade_id, simulation_id)
);
CREATE INDEX regraded_attempt_by_attempt ON regraded_attempt (simulation_id);
