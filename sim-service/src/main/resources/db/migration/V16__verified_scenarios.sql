-- How the last verification of a file ended. It goes by the file's hash, so a draft keeps it when it is stored.
CREATE TABLE verification (
    tenant          VARCHAR(63) NOT NULL REFERENCES tenant ON DELETE CASCADE,
    hash            VARCHAR(64) NOT NULL,
    outcome         VARCHAR(16) NOT NULL,
    verified_millis BIGINT NOT NULL,
    PRIMARY KEY (tenant, hash)
);

-- A file that was stored earlier gets its hash when it is first verified.
ALTER TABLE scenario ADD COLUMN hash VARCHAR(64);
