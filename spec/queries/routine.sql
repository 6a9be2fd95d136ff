-- name: CreateRoutine :one
INSERT INTO routines (id, project_id, title, steps) VALUES ($1, $2, $3, $4) RETURNING *;

-- name: LockRoutine :one
SELECT * FROM routines WHERE id = $1 FOR NO KEY UPDATE;

-- name: UpdateRoutine :one
UPDATE routines SET project_id = $2, title = $3, steps = $4, version = version + 1, updated_at = now()
WHERE id = $1 RETURNING *;

-- name: GetRoutine :one
SELECT sqlc.embed(routines), runs.id AS running_run_id
FROM routines LEFT JOIN runs ON runs.routine_id = routines.id AND runs.ended_at IS NULL
WHERE routines.id = $1;

-- name: ListRoutines :many
SELECT sqlc.embed(routines), runs.id AS running_run_id
FROM routines LEFT JOIN runs ON runs.routine_id = routines.id AND runs.ended_at IS NULL
WHERE (created_at, routines.id) < (@before_time::timestamptz, @before_id::uuid)
  AND (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL)
ORDER BY created_at DESC, routines.id DESC LIMIT @row_limit::integer;

-- name: GetRunningRun :one
SELECT * FROM runs WHERE routine_id = $1 AND ended_at IS NULL;

-- name: CreateRun :one
INSERT INTO runs (id, routine_id, steps, finish_by) VALUES ($1, $2, $3, $4) RETURNING *;
