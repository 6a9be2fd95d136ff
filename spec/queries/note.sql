-- name: CreateNote :exec
INSERT INTO notes (id, project_id, parent_id, title, body, tags, text_tags, link_key)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8);

-- name: CreateNotes :exec
INSERT INTO notes (id, project_id, parent_id, title, body, tags, text_tags, link_key, was_folder, created_at, updated_at)
SELECT id, project_id, parent_id, title, body, tags, text_tags, link_key, was_folder, created_at, updated_at
FROM json_populate_recordset(NULL::notes, @notes::json);

-- name: GetNote :one
SELECT * FROM notes WHERE id = $1;

-- name: GetNoteToShow :one
-- The check of the role, here and in the lists, lets it run ahead of a transaction.
SELECT sqlc.embed(notes), is_mentioned(id, link_name)::boolean AS is_mentioned FROM notes
WHERE id = $1 AND row_security_active('notes'::regclass);

-- name: LockNote :one
SELECT * FROM notes WHERE id = $1 FOR NO KEY UPDATE;

-- name: UpdateNote :one
UPDATE notes
SET project_id = $2, parent_id = $3, title = $4, body = $5, tags = $6, text_tags = $7, link_key = $8,
    version = $9, updated_at = now()
WHERE id = $1 RETURNING *;

-- name: LockNotes :exec
SELECT FROM notes WHERE id = ANY (@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: FindNotes :many
-- The notes that have a title or an alias, or a whole path. key ends either.
SELECT n.id FROM notes n
WHERE n.link_name = split_part(@key::text, '/', -1)
  AND CASE WHEN @whole_path::boolean THEN link_path(n.workspace_id, n.id) = '/' || @key::text ELSE n.link_key = @key::text END
UNION
SELECT a.note_id FROM aliases a WHERE NOT @whole_path::boolean AND a.link_name = split_part(@key::text, '/', -1) AND a.link_key = @key::text;

-- name: GetNoteTitled :one
-- The one that [[title]] would lead to from the top.
SELECT * FROM notes WHERE id = (SELECT n.id FROM named_target(NULL, @key::text) n) AND link_key = @key::text;

-- name: NotesUnder :many
SELECT id FROM notes WHERE parent_id = $1;

-- name: ListNotesByCreated :many
SELECT id, project_id, parent_id, title, tags, text_tags, version, created_at, updated_at FROM notes
WHERE (created_at, id) < (@before_time::timestamptz, @before_id::uuid) AND row_security_active('notes'::regclass)
  AND CASE WHEN (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL) AND (parent_id IS NULL OR NOT @top_level::boolean)
    AND (updated_at >= @updated_since::timestamptz AND updated_at < @updated_before::timestamptz)
  THEN true END
ORDER BY created_at DESC, id DESC LIMIT @row_limit::integer;

-- name: ListNotesByUpdated :many
SELECT id, project_id, parent_id, title, tags, text_tags, version, created_at, updated_at FROM notes
WHERE (updated_at, id) < (@before_time::timestamptz, @before_id::uuid) AND row_security_active('notes'::regclass)
  AND CASE WHEN (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL) AND (parent_id IS NULL OR NOT @top_level::boolean)
    AND updated_at >= @updated_since::timestamptz AND updated_at < @updated_before::timestamptz
  THEN true END
ORDER BY updated_at DESC, id DESC LIMIT @row_limit::integer;

-- name: ListNotesAmong :many
SELECT id, project_id, parent_id, title, tags, text_tags, version, created_at, updated_at FROM notes
WHERE id = ANY (@ids::uuid[])
  AND (CASE WHEN @by_update::boolean THEN updated_at ELSE created_at END, id) < (@before_time::timestamptz, @before_id::uuid)
  AND CASE WHEN (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL) AND (parent_id IS NULL OR NOT @top_level::boolean)
    AND (updated_at >= @updated_since::timestamptz AND updated_at < @updated_before::timestamptz)
  THEN true END
ORDER BY CASE WHEN @by_update::boolean THEN updated_at ELSE created_at END DESC, id DESC LIMIT @row_limit::integer;

-- name: ListTopNotes :many
SELECT n.id, n.title, n.project_id, EXISTS (SELECT FROM notes c WHERE c.parent_id = n.id OFFSET 0) AS has_children
FROM (SELECT id, title, project_id FROM notes WHERE CASE WHEN parent_id IS NULL THEN true END
      ORDER BY link_name, id LIMIT @row_limit::integer OFFSET @skip::bigint) n;

-- name: ListChildNotes :many
SELECT n.id, n.title, n.project_id, EXISTS (SELECT FROM notes c WHERE c.parent_id = n.id OFFSET 0) AS has_children
FROM (SELECT id, title, project_id FROM notes WHERE notes.parent_id = @parent_id
      ORDER BY link_name || '', id LIMIT @row_limit::integer OFFSET @skip::bigint) n;

-- name: ListTags :many
SELECT min(tag)::text AS name, count(DISTINCT id)::integer AS count
FROM (SELECT id, unnest(tags || text_tags) AS tag FROM notes WHERE CASE WHEN tags <> '{}' OR text_tags <> '{}' THEN true END) tagged
GROUP BY lower(tag) ORDER BY 2 DESC, 1 LIMIT @row_limit::integer;
