-- A class is members and assignments. Each class so far becomes one assignment, named after its scenario.
CREATE TABLE assignment (
    id               UUID PRIMARY KEY,
    class_id         UUID NOT NULL REFERENCES classroom ON DELETE CASCADE,
    name             VARCHAR(63) NOT NULL,
    place            INTEGER NOT NULL,
    -- Whether every member is given a lab on joining, as in a class that is made with one scenario.
    is_prepared      BOOLEAN NOT NULL,
    scenario_hash    VARCHAR(64) NOT NULL,
    plan             VARCHAR NOT NULL,
    title            VARCHAR(510),
    is_exam          BOOLEAN DEFAULT FALSE NOT NULL,
    is_released      BOOLEAN DEFAULT FALSE NOT NULL,
    opens_millis     BIGINT,
    due_millis       BIGINT,
    closes_millis    BIGINT,
    minutes          INTEGER,
    attempts         INTEGER DEFAULT 1 NOT NULL,
    counts_last      BOOLEAN DEFAULT FALSE NOT NULL,
    late_percent     DOUBLE PRECISION,
    weight           DOUBLE PRECISION DEFAULT 1 NOT NULL,
    keep_lab_seconds BIGINT,
    UNIQUE (class_id, name)
);
CREATE INDEX assignment_by_scenario ON assignment (scenario_hash);

INSERT INTO assignment (id, class_id, name, place, is_prepared, scenario_hash, plan)
SELECT id, id, SUBSTRING(rest FROM 1 FOR POSITION('"' IN rest) - 1), 0, TRUE, scenario_hash, plan
FROM (SELECT id, scenario_hash, plan, SUBSTRING(plan FROM POSITION('"scenario":"' IN plan) + 12) AS rest FROM classroom) AS named;

-- The state in which an attempt starts.
CREATE TABLE assignment_start (
    assignment_id  UUID PRIMARY KEY REFERENCES assignment ON DELETE CASCADE,
    timeline       INTEGER NOT NULL,
    steps          BIGINT NOT NULL,
    now_millis     BIGINT NOT NULL,
    engine_version VARCHAR(63) NOT NULL,
    state          BYTEA NOT NULL
);
INSERT INTO assignment_start SELECT class_id, timeline, steps, now_millis, engine_version, state FROM classroom_start;
DROP TABLE classroom_start;

-- A student's token from before links_since_millis does not act for this member.
ALTER TABLE student ADD COLUMN name VARCHAR(510) DEFAULT '' NOT NULL;
ALTER TABLE student ADD COLUMN student_number VARCHAR(510) DEFAULT '' NOT NULL;
ALTER TABLE student ADD COLUMN extra_time_percent INTEGER DEFAULT 0 NOT NULL;
ALTER TABLE student ADD COLUMN links_since_millis BIGINT DEFAULT 0 NOT NULL;
UPDATE student SET links_since_millis = COALESCE((SELECT simulation.links_since_millis FROM simulation WHERE id = simulation_id), 0);
CREATE INDEX student_by_subject ON student (subject);

-- One member's lab for one assignment. It outlives the lab. Its times follow from the assignment's and the member's own;
-- version counts their changes, and at visit_millis the lab must be told of them.
CREATE TABLE attempt (
    simulation_id   UUID PRIMARY KEY,
    simulation_name VARCHAR(63) NOT NULL,
    class_id        UUID NOT NULL,
    subject         VARCHAR(510) NOT NULL,
    assignment_id   UUID NOT NULL REFERENCES assignment ON DELETE CASCADE,
    number          INTEGER NOT NULL,
    scenario_hash   VARCHAR(64) NOT NULL,
    started_millis  BIGINT NOT NULL,
    due_millis      BIGINT,
    ends_millis     BIGINT,
    version         BIGINT DEFAULT 0 NOT NULL,
    visit_millis    BIGINT,
    UNIQUE (assignment_id, subject, number)
);
CREATE INDEX attempt_by_member ON attempt (class_id, subject);
CREATE INDEX attempt_by_visit ON attempt (visit_millis);
CREATE INDEX attempt_by_scenario ON attempt (scenario_hash);

INSERT INTO attempt (simulation_id, simulation_name, class_id, subject, assignment_id, number, scenario_hash, started_millis)
SELECT simulation_id, simulation_name, class_id, subject, class_id, 1, scenario_hash,
    COALESCE((SELECT simulation.created_millis FROM simulation WHERE simulation.id = simulation_id), classroom.created_millis)
FROM student JOIN classroom ON classroom.id = class_id;

-- What the lab itself writes of its attempt. It is apart, so that commits never wait for an instructor's change.
-- earned_millis is what worked_millis was when the attempt last earned points, or was handed in.
CREATE TABLE attempt_course (
    simulation_id UUID PRIMARY KEY REFERENCES attempt ON DELETE CASCADE,
    worked_millis BIGINT,
    earned_millis BIGINT,
    ended_millis  BIGINT,
    ending        VARCHAR(16)
);

INSERT INTO attempt_course (simulation_id, ended_millis)
SELECT simulation_id, CASE WHEN EXISTS (SELECT 1 FROM simulation WHERE id = attempt.simulation_id) THEN NULL
    ELSE COALESCE((SELECT ended_millis FROM result WHERE result.simulation_id = attempt.simulation_id), started_millis) END
FROM attempt;
UPDATE attempt_course SET ending = 'labGone' WHERE ended_millis IS NOT NULL;

ALTER TABLE student DROP COLUMN simulation_id;
ALTER TABLE student DROP COLUMN simulation_name;
ALTER TABLE classroom DROP COLUMN scenario_hash;
ALTER TABLE classroom DROP COLUMN plan;
ALTER TABLE result DROP COLUMN ended_millis;

ALTER TABLE attempt ADD FOREIGN KEY (class_id, subject) REFERENCES student (class_id, subject) ON DELETE CASCADE;

CREATE TABLE extension (
    assignment_id  UUID NOT NULL REFERENCES assignment ON DELETE CASCADE,
    class_id       UUID NOT NULL,
    subject        VARCHAR(510) NOT NULL,
    opens_millis   BIGINT,
    due_millis     BIGINT,
    closes_millis  BIGINT,
    extra_minutes  INTEGER NOT NULL,
    extra_attempts INTEGER NOT NULL,
    PRIMARY KEY (assignment_id, subject),
    FOREIGN KEY (class_id, subject) REFERENCES student (class_id, subject) ON DELETE CASCADE
);
CREATE INDEX extension_by_member ON extension (class_id, subject);

-- Each manual mark that has been given. The one with the highest number stands.
CREATE TABLE mark (
    assignment_id UUID NOT NULL REFERENCES assignment ON DELETE CASCADE,
    class_id      UUID NOT NULL,
    subject       VARCHAR(510) NOT NULL,
    number        INTEGER NOT NULL,
    body          VARCHAR NOT NULL,
    PRIMARY KEY (assignment_id, subject, number),
    FOREIGN KEY (class_id, subject) REFERENCES student (class_id, subject) ON DELETE CASCADE
);
CREATE INDEX mark_by_member ON mark (class_id, subject);

ALTER TABLE audit_entry ADD COLUMN changes VARCHAR;
