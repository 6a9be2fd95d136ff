-- name: CreateFile :exec
INSERT INTO files (id, project_id, parent_id, name, content_type, size, sha256, link_key, created_at, updated_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: AddFileChunk :exec
INSERT INTO file_chunks (file_id, start, content) VALUES ($1, $2, $3);

-- name: GetFile :one
SELECT * FROM files WHERE id = $1;

-- name: GetFileChunk :one
SELECT content FROM file_chunks WHERE workspace_id = $1 AND file_id = $2 AND start = $3;

-- name: ListFiles :many
SELECT * FROM files
WHERE (created_at, id) < (@before_time::timestamptz, @before_id::uuid)
  AND CASE WHEN (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL) AND (parent_id = sqlc.narg(parent_id) OR sqlc.narg(parent_id) IS NULL)
  THEN true END
ORDER BY created_at DESC, id DESC LIMIT @row_limit::integer;

-- name: CountFiles :one
SELECT count(*)::integer FROM files
WHERE (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL) AND (parent_id = sqlc.narg(parent_id) OR sqlc.narg(parent_id) IS NULL);

-- name: FilesUnder :many
SELECT id, name FROM files WHERE parent_id = ANY (@note_ids::uuid[]);

-- name: ListFileUsers :many
-- is_beside is true of a note that the caller sees in the file's own project.
SELECT u.file_id::uuid AS file_id, u.note_id::uuid AS note_id,
       EXISTS (SELECT FROM notes n, files f WHERE n.id = u.note_id AND f.id = u.file_id AND n.project_id IS NOT DISTINCT FROM f.project_id) AS is_beside
FROM file_users(@file_ids::uuid[]) u ORDER BY 1, 3 DESC, 2;

-- name: IsFileUsedSince :one
-- Whether a note that uses a file has had a change since another, which is neither undone nor ignored. A hidden note may have.
SELECT EXISTS (
    SELECT FROM file_users(ARRAY[@file_id::uuid]) u
    WHERE NOT u.had_waited AND NOT EXISTS (
        SELECT FROM notes n WHERE n.id = u.note_id AND NOT EXISTS (
            SELECT FROM change_records r
            WHERE r.record_id = n.id AND r.kind = 'note' AND r.version <= standing_version(n.id, 'note', (SELECT max(h.version) FROM change_records h WHERE h.record_id = n.id AND h.kind = 'note'))
              AND r.change_id > @since::uuid AND r.change_id <> ALL (@ignored::uuid[]))));

-- name: ListFileNames :many
-- The keys that start with a stem, of all files or of those in one place.
SELECT link_key FROM files
WHERE link_key >= @stem::text AND link_key < @stem::text || chr(1114111)
  AND (@anywhere::boolean OR parent_id IS NOT DISTINCT FROM sqlc.narg(parent_id) AND project_id IS NOT DISTINCT FROM sqlc.narg(project_id));

-- name: LockFiles :many
SELECT * FROM files WHERE id = ANY (@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: UpdateFile :exec
-- One that is renamed or comes out of the trash is indexed by its name, and its text has to follow.
UPDATE files SET project_id = $2, parent_id = $3, version = $4, updated_at = $5, deleted_at = $6, name = $7, link_key = $8,
    awaits_reading = awaits_reading OR deleted_at IS NOT NULL OR name <> $7
WHERE id = $1;

-- name: GetFileText :many
SELECT text, remark FROM file_texts WHERE workspace_id = $1 AND file_id = $2;

-- name: ListUnreadFiles :many
-- Privileged, as is the next.
SELECT * FROM files WHERE awaits_reading AND deleted_at IS NULL ORDER BY id DESC LIMIT @row_limit::integer;

-- name: SaveFileText :one
-- It locks the file, and finds no row if that has been read or deleted meanwhile.
WITH taken AS (
    UPDATE files f SET awaits_reading = false WHERE f.workspace_id = @workspace_id AND f.id = @id AND f.awaits_reading AND f.deleted_at IS NULL RETURNING f.workspace_id, f.id
), saved AS (
    INSERT INTO file_texts (workspace_id, file_id, text, remark) SELECT taken.workspace_id, taken.id, @text, @remark FROM taken ON CONFLICT DO NOTHING
)
SELECT taken.id FROM taken;

-- name: ListCanvases :many
SELECT id FROM files WHERE link_key LIKE '%.canvas' ORDER BY id;
