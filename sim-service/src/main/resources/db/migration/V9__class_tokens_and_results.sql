-- A token with a class reaches that class's labs alone.
ALTER TABLE token ADD COLUMN class_name VARCHAR(63);
CREATE INDEX token_by_subject ON token (tenant, subject, id);

-- A student's token from before links_since_millis does not open the lab.
ALTER TABLE simulation ADD COLUMN class_name VARCHAR(63);
ALTER TABLE simulation ADD COLUMN links_since_millis BIGINT DEFAULT 0 NOT NULL;

CREATE INDEX student_by_token ON student (token_id);

UPDATE token SET class_name =
    (SELECT name FROM student JOIN classroom ON classroom.id = class_id WHERE token_id = token.id);

UPDATE simulation SET class_name =
    (SELECT classroom.name FROM student JOIN classroom ON classroom.id = class_id WHERE simulation_id = simulation.id);

-- A class's token lasts as long as its lab.
UPDATE token SET expires_at =
    (SELECT TIMESTAMP WITH TIME ZONE '1970-01-01 00:00:00+00' + (expires_millis + 999) / 1000 * INTERVAL '1' SECOND
     FROM student JOIN simulation ON simulation.id = simulation_id WHERE token_id = token.id)
WHERE id IN (SELECT token_id FROM student JOIN simulation ON simulation.id = simulation_id);

DROP INDEX student_by_token;
ALTER TABLE student DROP COLUMN token_id;

-- Who has been removed from a class, so that their old links do not open a later lab of the same subject.
CREATE TABLE removed_student (
    class_id       UUID NOT NULL REFERENCES classroom ON DELETE CASCADE,
    subject        VARCHAR(510) NOT NULL,
    removed_millis BIGINT NOT NULL,
    PRIMARY KEY (class_id, subject)
);

-- What is left of a class's lab that has expired or been deleted. The state is empty if the lab had no sound one.
CREATE TABLE result (
    simulation_id UUID PRIMARY KEY,
    class_id      UUID NOT NULL REFERENCES classroom ON DELETE CASCADE,
    subject       VARCHAR(510) NOT NULL,
    ended_millis  BIGINT NOT NULL,
    standing      VARCHAR NOT NULL,
    checksum      VARCHAR(64) NOT NULL
);
CREATE INDEX result_by_class ON result (class_id, subject);

CREATE TABLE result_part (
    simulation_id UUID NOT NULL REFERENCES result ON DELETE CASCADE,
    start_byte    INTEGER NOT NULL,
    content       BYTEA NOT NULL,
    PRIMARY KEY (simulation_id, start_byte)
);
