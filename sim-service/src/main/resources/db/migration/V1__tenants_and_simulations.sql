-- One schema for H2 and PostgreSQL. H2 reads BYTEA as VARBINARY, which, unlike BLOB, is stored with its row.
-- Text that a user may have put any character in is stored as JSON, since PostgreSQL refuses NUL.

CREATE TABLE tenant (
    name            VARCHAR(63) PRIMARY KEY,
    max_simulations INTEGER,
    max_nodes       INTEGER,
    max_snapshots   INTEGER,
    created_at      TIMESTAMP WITH TIME ZONE NOT NULL
);

INSERT INTO tenant (name, created_at) VALUES ('default', CURRENT_TIMESTAMP);

CREATE TABLE token (
    id          VARCHAR(32) PRIMARY KEY,
    tenant      VARCHAR(63) NOT NULL REFERENCES tenant ON DELETE CASCADE,
    secret_hash VARCHAR(64) NOT NULL,
    role        VARCHAR(16) NOT NULL,
    subject     VARCHAR(510) NOT NULL,
    created_at  TIMESTAMP WITH TIME ZONE NOT NULL,
    expires_at  TIMESTAMP WITH TIME ZONE
);
CREATE INDEX token_by_tenant ON token (tenant, id);

-- What every replica must share: the Kubernetes port's authority and its signing key.
CREATE TABLE service_key (
    name     VARCHAR(63) PRIMARY KEY,
    material BYTEA NOT NULL
);

-- A row without a status is a call that has begun and not been answered.
CREATE TABLE idempotent_call (
    id             VARCHAR(64) PRIMARY KEY,
    tenant         VARCHAR(63) NOT NULL REFERENCES tenant ON DELETE CASCADE,
    fingerprint    VARCHAR(64) NOT NULL,
    created_millis BIGINT NOT NULL,
    status         INTEGER,
    content_type   VARCHAR(255),
    body           BYTEA,
    token_ids      VARCHAR,
    resume_path    VARCHAR
);
CREATE INDEX idempotent_call_by_age ON idempotent_call (created_millis);

CREATE TABLE simulation (
    id             UUID PRIMARY KEY,
    tenant         VARCHAR(63) NOT NULL REFERENCES tenant ON DELETE CASCADE,
    name           VARCHAR(63) NOT NULL,
    owner          VARCHAR(510),
    labels         VARCHAR NOT NULL,
    settings       VARCHAR NOT NULL,
    created_millis BIGINT NOT NULL,
    ttl_seconds    BIGINT,
    expires_millis BIGINT,
    UNIQUE (tenant, name)
);
CREATE INDEX simulation_by_owner ON simulation (tenant, owner, name);
CREATE INDEX simulation_by_expiry ON simulation (expires_millis);

-- How far a simulation has come. Every commit rewrites this row, and only under the epoch that it holds.
CREATE TABLE head (
    simulation_id   UUID PRIMARY KEY REFERENCES simulation ON DELETE CASCADE,
    epoch           BIGINT NOT NULL,
    timeline        INTEGER NOT NULL,
    steps           BIGINT NOT NULL,
    now_millis      BIGINT NOT NULL,
    last_event_id   BIGINT NOT NULL,
    clock_mode      VARCHAR(16) NOT NULL,
    clock_speed     DOUBLE PRECISION NOT NULL,
    revision        BIGINT NOT NULL,
    failure         VARCHAR
);

-- An input, with the moment just before it was applied. Each input is a step, so steps is its sequence number.
CREATE TABLE journal (
    simulation_id UUID NOT NULL REFERENCES simulation ON DELETE CASCADE,
    timeline      INTEGER NOT NULL,
    steps         BIGINT NOT NULL,
    now_millis    BIGINT NOT NULL,
    input         BYTEA NOT NULL,
    PRIMARY KEY (simulation_id, timeline, steps)
);

CREATE TABLE checkpoint (
    simulation_id  UUID NOT NULL REFERENCES simulation ON DELETE CASCADE,
    timeline       INTEGER NOT NULL,
    steps          BIGINT NOT NULL,
    now_millis     BIGINT NOT NULL,
    anchor         BOOLEAN NOT NULL,
    engine_version VARCHAR(63) NOT NULL,
    checksum       VARCHAR(64) NOT NULL,
    state          BYTEA NOT NULL,
    PRIMARY KEY (simulation_id, timeline, steps, now_millis)
);

CREATE TABLE event (
    simulation_id    UUID NOT NULL REFERENCES simulation ON DELETE CASCADE,
    id               BIGINT NOT NULL,
    timeline         INTEGER NOT NULL,
    step             BIGINT NOT NULL,
    time_millis      BIGINT NOT NULL,
    recorded_millis  BIGINT NOT NULL,
    type             VARCHAR(16) NOT NULL,
    object_kind      VARCHAR,
    object_namespace VARCHAR,
    object_name      VARCHAR,
    body             VARCHAR NOT NULL,
    PRIMARY KEY (simulation_id, id)
);

CREATE TABLE snapshot (
    simulation_id  UUID NOT NULL REFERENCES simulation ON DELETE CASCADE,
    name           VARCHAR(63) NOT NULL,
    timeline       INTEGER NOT NULL,
    steps          BIGINT NOT NULL,
    now_millis     BIGINT NOT NULL,
    created_millis BIGINT NOT NULL,
    checksum       VARCHAR(64) NOT NULL,
    state          BYTEA NOT NULL,
    PRIMARY KEY (simulation_id, name)
);
