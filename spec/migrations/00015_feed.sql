-- +goose Up

-- A row for each record and each project that it has been in. A write takes the row's number away, and the
-- feed's next reader gives it a new one, so numbers follow the order of commits without making writers take turns.
CREATE TABLE feed (
    workspace_id uuid NOT NULL,
    record_id    uuid NOT NULL,
    kind         record_kind NOT NULL,
    project_id   uuid,
    changed_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    number       bigint,
    UNIQUE NULLS NOT DISTINCT (workspace_id, record_id, project_id)
);
CREATE INDEX ON feed (workspace_id, number);
CREATE SEQUENCE feed_numbers OWNED BY feed.number;

INSERT INTO feed (workspace_id, record_id, kind, project_id, changed_at)
SELECT workspace_id, id, 'note', project_id, updated_at FROM notes
UNION ALL SELECT workspace_id, id, 'task', project_id, updated_at FROM tasks
UNION ALL SELECT workspace_id, id, 'file', project_id, updated_at FROM files
UNION ALL SELECT workspace_id, id, 'routine', project_id, updated_at FROM routines
UNION ALL SELECT workspace_id, id, 'project', id, updated_at FROM projects;

-- A restore changes it, since the feed's readers may then hold what the database no longer has.
ALTER TABLE served ADD feed_epoch uuid NOT NULL DEFAULT gen_random_uuid();
