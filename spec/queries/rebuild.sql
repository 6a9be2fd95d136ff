-- Privileged: these work out again what is derived from a workspace's notes, outside row-level security.

-- name: ListRebuilds :many
SELECT workspace_id FROM rebuilds;

-- name: TakeRebuild :many
-- Waits for another process that has taken it.
DELETE FROM rebuilds WHERE workspace_id = $1 RETURNING workspace_id;

-- name: RebuildFolders :exec
WITH RECURSIVE placed AS (
    SELECT n.id, '{}'::text[] AS folders, n.title FROM notes n WHERE n.workspace_id = @workspace_id AND n.parent_id IS NULL
    UNION ALL
    SELECT n.id, placed.folders || placed.title, n.title FROM placed JOIN notes n ON n.workspace_id = @workspace_id AND n.parent_id = placed.id
)
UPDATE notes SET folders = placed.folders FROM placed
WHERE notes.workspace_id = @workspace_id AND notes.id = placed.id AND notes.deleted_at IS NULL AND notes.folders <> placed.folders;

-- name: ListNotesAfter :many
SELECT * FROM notes WHERE workspace_id = $1 AND id > $2 ORDER BY id LIMIT @row_limit::integer;

-- name: RebuildNote :exec
WITH gone AS (DELETE FROM aliases a WHERE a.workspace_id = @workspace_id AND a.note_id = @id AND a.link_key <> ALL (@alias_keys::text[])),
     added AS (INSERT INTO aliases (workspace_id, note_id, link_key) SELECT @workspace_id, @id, unnest(@alias_keys::text[]) ON CONFLICT DO NOTHING)
UPDATE notes n SET link_key = @link_key, text_tags = @text_tags, links = @links, aliases = @aliases, embeds = @embeds, properties = (@properties::text)::json
WHERE n.workspace_id = @workspace_id AND n.id = @id
  AND (n.link_key, n.text_tags, n.links, n.aliases, n.embeds, n.properties::text) <> (@link_key, @text_tags, @links, @aliases, @embeds, @properties::text);

-- name: ListTasksWithHash :many
SELECT * FROM tasks WHERE workspace_id = $1 AND strpos(title, '#') > 0;

-- name: RebuildTask :exec
UPDATE tasks SET text_tags = $3 WHERE workspace_id = $1 AND id = $2;
