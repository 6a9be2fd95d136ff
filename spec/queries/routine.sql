-- name: CreateRoutine :exec
INSERT INTO routines (id, project_id, title, steps, created_at, updated_at) VALUES ($1, $2, $3, $4, $5, $6);

-- name: LockRoutines :many
SELECT * FROM routines WHERE id = ANY (@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: UpdateRoutine :exec
UPDATE routines SET project_id = $2, title = $3, steps = $4, version = $5, updated_at = $6, deleted_at = $7 WHERE id = $1;

-- name: GetRoutine :one
SELECT * FROM routines WHERE id = $1;

-- name: ListRoutines :many
SELECT * FROM routines
WHERE (created_at, id) < (@before_time::timestamptz, @before_id::uuid)
  AND CASE WHEN (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL)
  THEN true END
ORDER BY created_at DESC, id DESC LIMIT @row_limit::integer;

-- name: CountRoutines :one
SELECT count(*)::integer FROM routines WHERE project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL;

-- name: ListRunningRuns :many
-- Those of some routines, or for NULL of all. A routine's lock keeps it to one.
SELECT sqlc.embed(runs), routines.title FROM routines JOIN runs ON runs.routine_id = routines.id
WHERE (sqlc.narg(ids)::uuid[] IS NULL OR routines.id = ANY (sqlc.narg(ids)::uuid[]))
  AND runs.ended_at IS NULL AND runs.expires_at > @now::timestamptz
ORDER BY runs.started_at DESC, runs.id DESC;

-- name: GetRun :one
SELECT * FROM runs WHERE id = $1;

-- name: CreateRun :exec
INSERT INTO runs (id, routine_id, steps, outcomes, started_at, finish_by, ended_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8);

-- name: UpdateRun :exec
UPDATE runs SET outcomes = $2, ended_at = $3, expires_at = $4, version = $5, deleted_at = $6 WHERE id = $1;

-- name: LockRoutinesOf :many
SELECT * FROM routines WHERE id = ANY (ARRAY(SELECT routine_id FROM runs WHERE runs.id = ANY (@run_ids::uuid[]))) ORDER BY id FOR NO KEY UPDATE;

-- name: GetRuns :many
SELECT * FROM runs WHERE id = ANY (@ids::uuid[]);

-- name: ListLastRun :many
SELECT * FROM runs WHERE routine_id = $1 AND ended_at IS NOT NULL ORDER BY started_at DESC, id DESC LIMIT 1;
