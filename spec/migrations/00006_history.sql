-- +goose Up

-- One row for each call that changed something.
CREATE TABLE changes (
    workspace_id uuid NOT NULL REFERENCES workspaces,
    id           uuid NOT NULL,
    operation    text NOT NULL,
    -- Both are NULL for the command line, which acts as whoever runs the server.
    user_id      uuid REFERENCES users,
    token_id     uuid REFERENCES tokens,
    at           timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (workspace_id, id)
);

-- What the call did to one record. internal/history defines the form of fields.
CREATE TABLE change_records (
    workspace_id uuid NOT NULL,
    change_id    uuid NOT NULL,
    position     integer NOT NULL,
    kind         record_kind NOT NULL,
    record_id    uuid NOT NULL,
    -- The record's project then. A move leaves earlier rows as they are, so history stays behind.
    project_id   uuid,
    -- Its project just before, which differs only for a move.
    former_project_id uuid GENERATED ALWAYS AS (CASE
        WHEN version > 1 AND fields ? 'project_id' THEN (fields #>> '{project_id,from}')::uuid
        ELSE project_id END) STORED,
    -- The version that the change made; 1 is a creation. NULL for what has none, such as a membership.
    version      integer,
    fields       jsonb NOT NULL,
    PRIMARY KEY (workspace_id, change_id, position),
    FOREIGN KEY (workspace_id, change_id) REFERENCES changes ON DELETE CASCADE
);
CREATE INDEX ON change_records (workspace_id, record_id);
