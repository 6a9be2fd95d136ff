-- +goose Up

-- Both are derived from the body: its frontmatter as a JSON object, and what it embeds, as it is written.
ALTER TABLE notes ADD properties json NOT NULL DEFAULT '{}', ADD embeds text[] NOT NULL DEFAULT '{}';
ALTER TABLE notes ALTER properties SET STATISTICS 0, ALTER embeds SET STATISTICS 0;
INSERT INTO rebuilds SELECT DISTINCT workspace_id FROM notes ON CONFLICT DO NOTHING;

-- The text that has been read from a file. If there is none or not all, remark says why.
CREATE TABLE file_texts (
    workspace_id uuid NOT NULL,
    file_id      uuid NOT NULL,
    text         text NOT NULL,
    remark       text NOT NULL,
    PRIMARY KEY (workspace_id, file_id),
    FOREIGN KEY (workspace_id, file_id) REFERENCES files ON DELETE CASCADE
);
-- True until a live file's text is in the search index.
ALTER TABLE files ADD awaits_reading boolean NOT NULL DEFAULT true;
CREATE INDEX ON files (id) WHERE awaits_reading AND deleted_at IS NULL;

-- Where a workspace's daily notes go. An empty text is the default.
CREATE TABLE daily_settings (
    workspace_id uuid PRIMARY KEY REFERENCES workspaces,
    project_id   uuid,
    folder       text NOT NULL,
    format       text NOT NULL,
    template     text NOT NULL,
    FOREIGN KEY (workspace_id, project_id) REFERENCES projects ON DELETE CASCADE
);

-- The note that a user's assistants are pointed to.
CREATE TABLE standing_notes (
    workspace_id uuid NOT NULL,
    user_id      uuid NOT NULL,
    note_id      uuid NOT NULL,
    PRIMARY KEY (workspace_id, user_id),
    FOREIGN KEY (workspace_id, user_id) REFERENCES workspace_members ON DELETE CASCADE,
    FOREIGN KEY (workspace_id, note_id) REFERENCES notes ON DELETE CASCADE
);
