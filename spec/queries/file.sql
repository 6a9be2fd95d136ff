-- name: CreateFile :one
INSERT INTO files (id, project_id, parent_id, name, content_type, size, sha256, link_key, created_at, updated_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8,
        coalesce(sqlc.narg(created_at)::timestamptz, now()), coalesce(sqlc.narg(updated_at)::timestamptz, now())) RETURNING *;

-- name: AddFileChunk :exec
INSERT INTO file_chunks (file_id, start, content) VALUES ($1, $2, $3);

-- name: GetFile :one
SELECT * FROM files WHERE id = $1;

-- name: LockFile :one
SELECT * FROM files WHERE id = $1 FOR NO KEY UPDATE;

-- name: GetFileChunk :one
SELECT content FROM file_chunks WHERE file_id = $1 AND start = $2;

-- name: ListFiles :many
SELECT * FROM files
WHERE (created_at, id) < (@before_time::timestamptz, @before_id::uuid)
  AND CASE WHEN (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL)
  THEN true END
ORDER BY created_at DESC, id DESC LIMIT @row_limit::integer;

-- name: FilesUnder :many
SELECT id FROM files WHERE parent_id = ANY (@note_ids::uuid[]);
