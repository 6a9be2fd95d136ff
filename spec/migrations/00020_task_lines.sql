-- +goose Up

-- Of a task that is a checkbox in the note page_id: that line from its checkbox on, as it stood when the two last agreed.
ALTER TABLE tasks ADD line text;

-- The tasks of a note's lines in their order, each with the heading above it.
CREATE TABLE note_tasks (
    workspace_id uuid NOT NULL DEFAULT caller_workspace(),
    note_id      uuid NOT NULL,
    task_ids     uuid[] NOT NULL,
    headings     text[] NOT NULL,
    -- Set if an import has chosen for this note: the tag that makes a task, or '' for every checkbox.
    own_tag      text,
    PRIMARY KEY (workspace_id, note_id),
    FOREIGN KEY (workspace_id, note_id) REFERENCES notes ON DELETE CASCADE
);
ALTER TABLE note_tasks ALTER task_ids SET STATISTICS 0, ALTER headings SET STATISTICS 0;

-- Which checkboxes are tasks. A workspace with no row has the default, and those that are here already start with none.
CREATE TABLE checkbox_settings (
    workspace_id uuid PRIMARY KEY REFERENCES workspaces,
    mode         text NOT NULL,
    tag          text NOT NULL DEFAULT '',
    templates    text NOT NULL DEFAULT '',
    global_query text NOT NULL DEFAULT ''
);
INSERT INTO checkbox_settings (workspace_id, mode) SELECT id, 'none' FROM workspaces;
