-- +goose Up

-- A title with its numbers padded, so that Day 2 comes before Day 10.
ALTER TABLE notes ADD sort_key text COLLATE "C" NOT NULL
    GENERATED ALWAYS AS (left(regexp_replace(regexp_replace(left(link_key, 200), '([0-9]+)', '0000000000000\1', 'g'), '0*([0-9]{14})', '\1', 'g'), 400)) STORED;
CREATE INDEX ON notes (workspace_id, sort_key, id) WHERE parent_id IS NULL;
-- Completing a name reads this alone, and not the notes' bodies beside their titles.
CREATE INDEX ON notes (workspace_id) INCLUDE (link_key, id, project_id, deleted_at);

CREATE INDEX ON files (workspace_id) WHERE link_key LIKE '%.canvas';
CREATE INDEX ON change_records (workspace_id, record_id) WHERE undoes IS NOT NULL;

-- The grant that ends when the code is exchanged.
ALTER TABLE oauth_codes ADD replaces uuid REFERENCES tokens ON DELETE SET NULL;

-- A browser's keys are kept for as long as it can be offline.
ALTER TABLE idempotent_writes ADD is_browsers boolean NOT NULL DEFAULT false;
