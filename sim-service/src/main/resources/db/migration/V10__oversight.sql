-- What a student may not undo: an instructor's pause, and all that came up to her last change of the lab.
ALTER TABLE head ADD COLUMN clock_is_held BOOLEAN DEFAULT FALSE NOT NULL;
ALTER TABLE head ADD COLUMN floor_timeline INTEGER DEFAULT 0 NOT NULL;
ALTER TABLE head ADD COLUMN floor_steps BIGINT DEFAULT 0 NOT NULL;

-- A student deletes only snapshots that a student made.
ALTER TABLE snapshot ADD COLUMN by_student BOOLEAN DEFAULT FALSE NOT NULL;
