-- name: CreateTask :one
INSERT INTO tasks (id, project_id, parent_id, page_id, title, notes, tags, text_tags, priority,
                   due_on, scheduled_on, scheduled_at, duration_minutes)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) RETURNING *;

-- name: GetTask :one
SELECT * FROM tasks WHERE id = $1;

-- name: LockTask :one
SELECT * FROM tasks WHERE id = $1 FOR NO KEY UPDATE;

-- name: UpdateTask :one
UPDATE tasks
SET project_id = $2, parent_id = $3, page_id = $4, title = $5, notes = $6, tags = $7, text_tags = $8,
    priority = $9, due_on = $10, scheduled_on = $11, scheduled_at = $12, duration_minutes = $13,
    completed_at = $14, version = version + 1, updated_at = now()
WHERE id = $1 RETURNING *;

-- name: ListTasks :many
SELECT * FROM tasks
WHERE parent_id IS NULL
  AND (created_at, id) < (@before_time::timestamptz, @before_id::uuid)
  AND (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL)
  AND (status = sqlc.narg(status) OR sqlc.narg(status) IS NULL)
  AND (sqlc.narg(day)::date IS NULL OR scheduled_on = sqlc.narg(day)
       OR scheduled_at >= @day_start::timestamptz AND scheduled_at < @day_end::timestamptz)
ORDER BY created_at DESC, id DESC LIMIT @row_limit::integer;

-- name: ListSubtasks :many
-- Everything below these tasks, at any depth.
WITH RECURSIVE below AS (
    SELECT t.id FROM tasks t WHERE t.parent_id = ANY (@ids::uuid[])
    UNION ALL
    SELECT t.id FROM below JOIN tasks t ON t.parent_id = below.id
)
SELECT * FROM tasks WHERE tasks.id = ANY (ARRAY(SELECT below.id FROM below)) ORDER BY created_at, tasks.id;

-- name: VisibleNotes :many
SELECT id FROM notes WHERE id = ANY (@ids::uuid[]);
