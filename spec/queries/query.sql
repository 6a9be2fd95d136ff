-- name: ListQueryRows :many
SELECT is_note, id, project_id, parent_id, title, folders, size, created_at, updated_at, properties,
       (CASE WHEN @with_tags::boolean THEN tags END)::text[] AS tags,
       (CASE WHEN @with_links::boolean THEN links END)::text[] AS links, (CASE WHEN @with_links::boolean THEN embeds END)::text[] AS embeds
FROM query_rows WHERE is_note OR @with_files::boolean;

-- name: ListQueryRowsAmong :many
SELECT is_note, id, project_id, parent_id, title, folders, size, created_at, updated_at, properties,
       (CASE WHEN @with_tags::boolean THEN tags END)::text[] AS tags,
       (CASE WHEN @with_links::boolean THEN links END)::text[] AS links, (CASE WHEN @with_links::boolean THEN embeds END)::text[] AS embeds
FROM query_rows WHERE id = ANY (@ids::uuid[]);

-- name: ListLinksFrom :many
-- Of a link's rows the last counts. One that leads nowhere has the nil id.
SELECT note_id, written, coalesce(target_id, '00000000-0000-0000-0000-000000000000')::uuid AS target_id
FROM links WHERE note_id = ANY (@ids::uuid[]) AND gone_in IS NULL AND (rank = 0 OR NOT is_outranked(links)) ORDER BY rank;

-- name: ListLinksTo :many
SELECT DISTINCT note_id, target_id::uuid AS target_id FROM leading_links WHERE target_id = ANY (@ids::uuid[]) AND note_id <> target_id ORDER BY note_id;

-- name: ListInFolders :many
-- The notes and files below some notes.
WITH RECURSIVE below AS (
    SELECT unnest(@ids::uuid[]) AS id
    UNION
    SELECT child.id FROM below, LATERAL (SELECT n.id FROM notes n WHERE n.parent_id = below.id OFFSET 0) child
), some_below AS MATERIALIZED (SELECT below.id FROM below LIMIT @row_limit::integer)
SELECT some_below.id::uuid FROM some_below
UNION ALL
SELECT f.id FROM files f WHERE f.parent_id IN (SELECT some_below.id FROM some_below);

-- name: ListNotesWithBrokenLinks :many
-- A link has a row for each of its targets. The others are looked at only if one leads nowhere.
SELECT DISTINCT l.note_id FROM links l LEFT JOIN LATERAL (SELECT id FROM link_targets t WHERE t.id = l.target_id LIMIT 1) t ON true
WHERE l.gone_in IS NULL
  AND CASE WHEN t.id IS NULL THEN NOT EXISTS (SELECT FROM resolved_links r WHERE r.note_id = l.note_id AND r.written = l.written OFFSET 0) END;

-- name: ListOrphans :many
SELECT r.id FROM query_rows r WHERE r.is_note AND NOT EXISTS (
    SELECT FROM leading_links l, LATERAL (SELECT FROM notes n WHERE n.id = l.note_id LIMIT 1) live WHERE l.target_id = r.id AND l.note_id <> r.id OFFSET 0);
