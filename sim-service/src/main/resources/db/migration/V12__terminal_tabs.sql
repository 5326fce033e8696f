-- A tab of a lab's terminal: its screen, and what is half typed.
CREATE TABLE terminal_tab (
    id            VARCHAR(36) PRIMARY KEY,
    simulation_id UUID NOT NULL REFERENCES simulation ON DELETE CASCADE,
    body          BYTEA NOT NULL
);
CREATE INDEX terminal_tab_by_simulation ON terminal_tab (simulation_id);
