-- Consecutive events of one commit; EventBatch has the body's format. The moment is that of the first event.
CREATE TABLE event_batch (
    simulation_id UUID NOT NULL,
    first_id      BIGINT NOT NULL,
    last_id       BIGINT NOT NULL,
    timeline      INTEGER NOT NULL,
    steps         BIGINT NOT NULL,
    now_millis    BIGINT NOT NULL,
    last_millis   BIGINT NOT NULL,
    types         VARCHAR(255) NOT NULL,
    body          BYTEA NOT NULL,
    PRIMARY KEY (simulation_id, last_id),
    FOREIGN KEY (simulation_id) REFERENCES simulation ON DELETE CASCADE
);

-- One order for all the events of a class's labs: the cursor of its stream. A batch's events are numbered up to
-- last_sequence.
CREATE TABLE classroom_batch (
    class_id      UUID NOT NULL REFERENCES classroom ON DELETE CASCADE,
    last_sequence BIGINT NOT NULL,
    simulation_id UUID NOT NULL,
    last_id       BIGINT NOT NULL,
    PRIMARY KEY (class_id, last_sequence),
    FOREIGN KEY (simulation_id, last_id) REFERENCES event_batch (simulation_id, last_id) ON DELETE CASCADE
);
CREATE INDEX classroom_batch_by_batch ON classroom_batch (simulation_id, last_id);
