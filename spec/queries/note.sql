-- name: CreateNote :exec
INSERT INTO notes (id, project_id, parent_id, title, body, tags, text_tags, link_key, folders, links, aliases, was_folder, created_at, updated_at, properties, embeds)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16);

-- name: GetNote :one
SELECT * FROM notes WHERE id = $1;

-- name: GetNoteToShow :one
-- is_remembered is true if the token is known to hold this very version.
SELECT n.id, n.project_id, n.parent_id, n.folders, n.title, n.body, n.tags, n.text_tags, n.links, n.version, n.created_at, n.updated_at,
       around.written, around.ids, around.titles, around.are_files,
       EXISTS (SELECT FROM sightings s WHERE s.token_id = @token_id AND s.record_id = n.id AND s.version = n.version AND s.edits IS NULL) AS is_remembered
FROM notes n, LATERAL (
    SELECT array_agg(written)::text[] AS written, array_agg(id)::uuid[] AS ids, array_agg(title)::text[] AS titles, array_agg(is_file)::boolean[] AS are_files
    FROM neighbours(n.id, @with_backlinks::boolean AND (NOT n.was_folder OR octet_length(n.body) > 0))) around
WHERE n.id = @id;

-- name: UpdateNote :exec
-- A body or folders that is NULL stays as it is.
UPDATE notes
SET project_id = $2, parent_id = $3, title = $4, tags = $5, text_tags = $6, link_key = $7, links = $8, aliases = $9, version = $10, updated_at = $11, deleted_at = $12,
    properties = $13, embeds = $14, body = coalesce(sqlc.narg(body), body), folders = coalesce(sqlc.narg(folders)::text[], folders)
WHERE id = $1;

-- name: LockNotes :many
SELECT * FROM notes WHERE id = ANY (@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: LockShortNote :one
SELECT * FROM notes WHERE id = @id AND octet_length(body) <= @most_bytes::integer FOR NO KEY UPDATE;

-- name: FindNotes :many
-- The notes whose title ends as a key does.
SELECT id, project_id, folders, title, link_key, (was_folder AND octet_length(body) = 0)::boolean AS is_bare_import
FROM notes WHERE link_name = split_part(@key::text, '/', -1) ORDER BY created_at, id;

-- name: NotesUnder :many
SELECT id FROM notes WHERE parent_id = $1;

-- name: ListNotesByCreated :many
SELECT id, project_id, parent_id, folders, title, tags, text_tags, version, created_at, updated_at FROM notes
WHERE (created_at, id) < (@before_time::timestamptz, @before_id::uuid)
  AND CASE WHEN (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL) AND (parent_id IS NULL OR NOT @top_level::boolean)
    AND (updated_at >= @updated_since::timestamptz AND updated_at < @updated_before::timestamptz)
  THEN true END
ORDER BY created_at DESC, id DESC LIMIT @row_limit::integer;

-- name: ListNotesByUpdated :many
SELECT id, project_id, parent_id, folders, title, tags, text_tags, version, created_at, updated_at FROM notes
WHERE (updated_at, id) < (@before_time::timestamptz, @before_id::uuid)
  AND CASE WHEN (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL) AND (parent_id IS NULL OR NOT @top_level::boolean)
    AND updated_at >= @updated_since::timestamptz AND updated_at < @updated_before::timestamptz
  THEN true END
ORDER BY updated_at DESC, id DESC LIMIT @row_limit::integer;

-- name: ListNotesAmong :many
SELECT id, project_id, parent_id, folders, title, tags, text_tags, version, created_at, updated_at FROM notes
WHERE id = ANY (@ids::uuid[])
  AND (CASE WHEN @by_update::boolean THEN updated_at ELSE created_at END, id) < (@before_time::timestamptz, @before_id::uuid)
  AND CASE WHEN (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL) AND (parent_id IS NULL OR NOT @top_level::boolean)
    AND (updated_at >= @updated_since::timestamptz AND updated_at < @updated_before::timestamptz)
  THEN true END
ORDER BY CASE WHEN @by_update::boolean THEN updated_at ELSE created_at END DESC, id DESC LIMIT @row_limit::integer;

-- name: ListTopNotes :many
SELECT n.id, n.title, n.project_id, EXISTS (SELECT FROM notes c WHERE c.parent_id = n.id OFFSET 0) AS has_children,
       EXISTS (SELECT FROM files f WHERE f.parent_id = n.id OFFSET 0) AS has_files
FROM (SELECT id, title, project_id FROM notes WHERE parent_id IS NULL
      ORDER BY sort_key, id LIMIT @row_limit::integer OFFSET @skip::bigint) n;

-- name: ListChildNotes :many
SELECT n.id, n.title, n.project_id, EXISTS (SELECT FROM notes c WHERE c.parent_id = n.id OFFSET 0) AS has_children,
       EXISTS (SELECT FROM files f WHERE f.parent_id = n.id OFFSET 0) AS has_files
FROM (SELECT id, title, project_id FROM notes WHERE notes.parent_id = @parent_id
      ORDER BY sort_key, id LIMIT @row_limit::integer OFFSET @skip::bigint) n;

-- name: CountNotes :one
SELECT count(*)::integer FROM notes
WHERE CASE WHEN (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL) AND (parent_id IS NULL OR NOT @top_level::boolean)
    AND (updated_at >= @updated_since::timestamptz AND updated_at < @updated_before::timestamptz)
  THEN true END;

-- name: CountNotesAmong :one
SELECT count(*)::integer FROM notes
WHERE id = ANY (@ids::uuid[])
  AND CASE WHEN (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL) AND (parent_id IS NULL OR NOT @top_level::boolean)
    AND (updated_at >= @updated_since::timestamptz AND updated_at < @updated_before::timestamptz)
  THEN true END;

-- name: ListTags :many
SELECT min(tag)::text AS name, count(DISTINCT id) FILTER (WHERE is_note)::integer AS notes, count(DISTINCT id) FILTER (WHERE NOT is_note)::integer AS tasks
FROM (
    SELECT true AS is_note, n.id, unnest(n.tags || n.text_tags) AS tag FROM notes n WHERE @of_notes::boolean AND CASE WHEN n.tags <> '{}' OR n.text_tags <> '{}' THEN true END
    UNION ALL
    SELECT false, t.id, unnest(t.tags || t.text_tags) FROM tasks t WHERE @of_tasks::boolean
) tagged
GROUP BY lower(tag) ORDER BY count(DISTINCT id) DESC, 1 LIMIT @row_limit::integer;

-- name: ListTagged :many
SELECT id, (tags || text_tags)::text[] AS tags FROM search_sources WHERE kind = @kind::record_kind AND (tags <> '{}' OR text_tags <> '{}');

-- name: GetNoteLinks :one
SELECT around.written, around.ids, around.titles, around.are_files FROM notes n, LATERAL (
    SELECT array_agg(written)::text[] AS written, array_agg(id)::uuid[] AS ids, array_agg(title)::text[] AS titles, array_agg(is_file)::boolean[] AS are_files
    FROM neighbours(n.id, (NOT n.was_folder OR octet_length(n.body) > 0))) around
WHERE n.id = $1;

-- name: SetAliases :exec
WITH gone AS (DELETE FROM aliases WHERE note_id = @note_id AND link_key <> ALL (@keys::text[]))
INSERT INTO aliases (note_id, link_key) SELECT @note_id, unnest(@keys::text[]) ON CONFLICT DO NOTHING;

-- name: FindAliased :many
SELECT note_id FROM aliases WHERE link_name = split_part(@key::text, '/', -1) AND link_key = @key::text;

-- name: SuggestNames :many
-- The notes and files whose title matches all of some patterns or whose alias starts with a name, and whose folders hold some words.
WITH named AS (
    SELECT 'note' AS kind, n.id, n.link_key, false AS is_alias FROM notes n WHERE n.link_key LIKE ALL (@patterns::text[])
    UNION ALL
    SELECT 'note', a.note_id, a.link_key, true FROM aliases a WHERE @name::text <> '' AND a.link_name BETWEEN @name::text AND @name::text || chr(1114111)
    UNION ALL
    SELECT 'file', f.id, f.link_key, false FROM files f WHERE @with_files::boolean AND f.link_key LIKE ALL (@patterns::text[])
), ranked AS (
    SELECT * FROM named
    ORDER BY link_key = @name::text DESC, starts_with(link_key, @name::text) DESC, strpos(link_key, ' ' || @name::text) > 0 DESC, is_alias, kind DESC, length(link_key), id
)
SELECT r.kind::record_kind AS kind, r.id::uuid AS id, found.title::text AS title, found.project_id, found.folders::text[] AS folders,
       (CASE WHEN r.is_alias THEN r.link_key ELSE '' END)::text AS alias
FROM ranked r, LATERAL (
    SELECT n.title, n.project_id, n.folders FROM notes n WHERE n.id = r.id AND (NOT r.is_alias OR n.link_key <> r.link_key)
    UNION ALL
    SELECT f.name, f.project_id, coalesce((SELECT p.folders || p.title FROM notes p WHERE p.id = f.parent_id), '{}') FROM files f WHERE r.kind = 'file' AND f.id = r.id
    LIMIT 1) found
WHERE NOT EXISTS (SELECT FROM unnest(@above::text[]) word WHERE strpos(lower(array_to_string(found.folders, '/')) || '/' || r.link_key, word) = 0)
LIMIT @row_limit::integer;

-- name: SuggestRecent :many
SELECT 'note'::record_kind AS kind, id, title, project_id, folders, ''::text AS alias FROM notes ORDER BY updated_at DESC, id DESC LIMIT @row_limit::integer;
