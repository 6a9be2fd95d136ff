-- name: CreateNote :one
INSERT INTO notes (id, project_id, parent_id, title, body, tags, text_tags, link_key)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING *;

-- name: GetNote :one
SELECT * FROM notes WHERE id = $1;

-- name: LockNote :one
SELECT * FROM notes WHERE id = $1 FOR NO KEY UPDATE;

-- name: UpdateNote :one
UPDATE notes
SET project_id = $2, parent_id = $3, title = $4, body = $5, tags = $6, text_tags = $7, link_key = $8,
    version = version + 1, updated_at = now()
WHERE id = $1 RETURNING *;

-- name: ListNotesByCreated :many
SELECT id, project_id, parent_id, title, tags, text_tags, version, created_at, updated_at FROM notes
WHERE (created_at, id) < (@before_time::timestamptz, @before_id::uuid)
  AND (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL)
  AND (sqlc.narg(ids)::uuid[] IS NULL OR id IN (SELECT unnest(sqlc.narg(ids)::uuid[])))
ORDER BY created_at DESC, id DESC LIMIT @row_limit::integer;

-- name: ListNotesByUpdated :many
SELECT id, project_id, parent_id, title, tags, text_tags, version, created_at, updated_at FROM notes
WHERE (updated_at, id) < (@before_time::timestamptz, @before_id::uuid)
  AND (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL)
  AND (sqlc.narg(ids)::uuid[] IS NULL OR id IN (SELECT unnest(sqlc.narg(ids)::uuid[])))
ORDER BY updated_at DESC, id DESC LIMIT @row_limit::integer;
