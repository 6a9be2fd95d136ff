-- name: HoldNotesOfLines :exec
-- A line's note is locked before its task, as it is when the note is written.
SELECT FROM notes WHERE notes.id = ANY (ARRAY(SELECT t.page_id FROM tasks t WHERE t.id = ANY (@ids::uuid[]) AND t.line IS NOT NULL)) ORDER BY notes.id FOR NO KEY UPDATE;

-- name: GetNoteTasks :many
SELECT task_ids, headings, own_tag FROM note_tasks WHERE note_id = $1;

-- name: SetNoteTasks :exec
INSERT INTO note_tasks (note_id, task_ids, headings, own_tag) VALUES ($1, $2, $3, $4)
ON CONFLICT (workspace_id, note_id) DO UPDATE SET task_ids = excluded.task_ids, headings = excluded.headings, own_tag = excluded.own_tag;

-- name: ListTasksOfNote :many
-- Those that are lines or were, and the others that name the note. The live come first, and then the last deleted.
SELECT id, parent_id, project_id, line, (deleted_at IS NOT NULL)::boolean AS is_trashed FROM tasks
WHERE tasks.page_id = @note_id::uuid AND (line IS NOT NULL OR deleted_at IS NULL) ORDER BY deleted_at DESC, id;

-- name: ListImportedDigests :many
SELECT record_id, digest FROM origins WHERE record_id = ANY (@ids::uuid[]);

-- name: SetLine :exec
UPDATE tasks SET line = $2 WHERE id = $1;

-- name: ListNotesWithCheckboxes :many
-- Of some notes or of all, those that may have any.
SELECT id FROM notes WHERE (sqlc.narg(ids)::uuid[] IS NULL OR id IN (SELECT unnest(sqlc.narg(ids)::uuid[]))) AND body ~ '[ \t]\[.\][ \t]' ORDER BY id;

-- name: ListLinePlaces :many
SELECT l.task_ids, l.headings, n.titles FROM note_tasks l,
LATERAL (SELECT (o.folders || o.title)::text[] AS titles FROM notes o WHERE o.id = l.note_id LIMIT 1) n WHERE l.task_ids <> '{}';

-- name: ListQueriedTasks :many
SELECT * FROM tasks t WHERE (t.completed_at IS NULL OR NOT @only_open::boolean)
  AND (t.project_id IS NULL OR t.project_id IN (SELECT p.id FROM projects p WHERE p.status <> 'archived') OR t.page_id = @note_id::uuid)
ORDER BY t.id;

-- name: GetCheckboxSettings :many
SELECT mode, tag, templates, global_query FROM checkbox_settings;

-- name: SetCheckboxSettings :exec
-- Privileged, as is the next.
WITH ended AS (UPDATE note_tasks SET own_tag = NULL WHERE note_tasks.workspace_id = $1 AND own_tag IS NOT NULL AND $2 = 'none')
INSERT INTO checkbox_settings (workspace_id, mode, tag, templates, global_query) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (workspace_id) DO UPDATE SET mode = excluded.mode, tag = excluded.tag, templates = excluded.templates, global_query = excluded.global_query;

-- name: HasCheckboxChoice :one
-- A workspace has settled on one once it has been set, or has made a task.
SELECT (EXISTS (SELECT FROM checkbox_settings s WHERE s.workspace_id = $1)
    OR EXISTS (SELECT FROM tasks t WHERE t.workspace_id = $1 AND t.line IS NOT NULL AND t.deleted_at IS NULL))::boolean;
