-- A tenant's own scenarios, as their authors wrote them.
CREATE TABLE scenario (
    tenant  VARCHAR(63) NOT NULL REFERENCES tenant ON DELETE CASCADE,
    name    VARCHAR(63) NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (tenant, name)
);

-- The very files that labs and classes began with, so that neither an edit nor an upgrade disturbs them.
CREATE TABLE pinned_scenario (
    tenant        VARCHAR(63) NOT NULL REFERENCES tenant ON DELETE CASCADE,
    hash          VARCHAR(64) NOT NULL,
    content       BYTEA NOT NULL,
    pinned_millis BIGINT NOT NULL,
    PRIMARY KEY (tenant, hash)
);

ALTER TABLE simulation ADD COLUMN assignment VARCHAR;

-- What a student has earned and spent. It is outside every snapshot, so no restore rolls it back.
CREATE TABLE standing (
    simulation_id UUID PRIMARY KEY REFERENCES simulation ON DELETE CASCADE,
    scenario_hash VARCHAR(64) NOT NULL,
    body          VARCHAR NOT NULL
);
CREATE INDEX standing_by_scenario ON standing (scenario_hash);

CREATE TABLE classroom (
    id             UUID PRIMARY KEY,
    tenant         VARCHAR(63) NOT NULL REFERENCES tenant ON DELETE CASCADE,
    name           VARCHAR(63) NOT NULL,
    scenario_hash  VARCHAR(64) NOT NULL,
    plan           VARCHAR NOT NULL,
    created_millis BIGINT NOT NULL,
    last_sequence  BIGINT NOT NULL,
    UNIQUE (tenant, name)
);

-- The state in which every student starts. It is apart from the class's row, which each event rewrites.
CREATE TABLE classroom_start (
    class_id       UUID PRIMARY KEY REFERENCES classroom ON DELETE CASCADE,
    timeline       INTEGER NOT NULL,
    steps          BIGINT NOT NULL,
    now_millis     BIGINT NOT NULL,
    engine_version VARCHAR(63) NOT NULL,
    state          BYTEA NOT NULL
);

-- A student outlives a lab that has expired, so that the token is still revoked with the class.
CREATE TABLE student (
    class_id        UUID NOT NULL REFERENCES classroom ON DELETE CASCADE,
    subject         VARCHAR(510) NOT NULL,
    simulation_id   UUID NOT NULL UNIQUE,
    simulation_name VARCHAR(63) NOT NULL,
    token_id        VARCHAR(32) NOT NULL,
    PRIMARY KEY (class_id, subject)
);

-- One order for all the events of a class's labs: the cursor of its stream.
CREATE TABLE classroom_event (
    class_id      UUID NOT NULL REFERENCES classroom ON DELETE CASCADE,
    sequence      BIGINT NOT NULL,
    simulation_id UUID NOT NULL,
    event_id      BIGINT NOT NULL,
    PRIMARY KEY (class_id, sequence),
    FOREIGN KEY (simulation_id, event_id) REFERENCES event (simulation_id, id) ON DELETE CASCADE
);
CREATE INDEX classroom_event_by_event ON classroom_event (simulation_id, event_id);

CREATE TABLE webhook (
    id         VARCHAR(36) PRIMARY KEY,
    tenant     VARCHAR(63) NOT NULL REFERENCES tenant ON DELETE CASCADE,
    url        VARCHAR(2048) NOT NULL,
    events     VARCHAR(255) NOT NULL,
    last_error VARCHAR
);
CREATE INDEX webhook_by_tenant ON webhook (tenant, id);

-- Written with the event that it tells of, and deleted once it has arrived or been given up.
CREATE TABLE webhook_delivery (
    id         VARCHAR(36) PRIMARY KEY,
    webhook_id VARCHAR(36) NOT NULL REFERENCES webhook ON DELETE CASCADE,
    body       VARCHAR NOT NULL,
    attempts   INTEGER NOT NULL,
    due_millis BIGINT NOT NULL
);
CREATE INDEX webhook_delivery_by_time ON webhook_delivery (due_millis);
CREATE INDEX webhook_delivery_by_webhook ON webhook_delivery (webhook_id);
