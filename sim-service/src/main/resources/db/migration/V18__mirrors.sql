-- A mirror has no name while its files are being stored or deleted, so that labs see all of one upload or none of it.
CREATE TABLE mirror (
    id             UUID PRIMARY KEY,
    tenant         VARCHAR(63) NOT NULL REFERENCES tenant ON DELETE CASCADE,
    name           VARCHAR(63),
    prefix         VARCHAR(1024) NOT NULL,
    address        VARCHAR(1024) NOT NULL,
    top_folder     VARCHAR(1024) NOT NULL,
    files          INTEGER NOT NULL,
    bytes          BIGINT NOT NULL,
    sha256         VARCHAR(64) NOT NULL,
    updated_millis BIGINT NOT NULL,
    UNIQUE (tenant, name)
);

CREATE TABLE mirror_file (
    mirror_id UUID NOT NULL REFERENCES mirror ON DELETE CASCADE,
    path      VARCHAR(1024) NOT NULL,
    content   BYTEA NOT NULL,
    PRIMARY KEY (mirror_id, path)
);
