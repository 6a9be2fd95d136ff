-- name: ListSyncEntries :many
SELECT 'note'::record_kind AS kind, n.id, n.project_id, n.parent_id, n.title, n.version, n.updated_at, octet_length(n.body)::integer AS size,
       sha256(convert_to(n.body, 'UTF8'))::bytea AS sha256, n.was_folder, (CASE WHEN @bodies::boolean THEN n.body ELSE '' END)::text AS body,
       ARRAY(SELECT DISTINCT o.name FROM origins o WHERE o.record_id = n.id AND o.name <> '' AND (o.version = 1 OR o.version <= standing_version(n.id, o.kind, n.version)))::text[] AS names
FROM notes n WHERE n.id = ANY (@ids::uuid[])
UNION ALL
SELECT 'file'::record_kind, f.id, f.project_id, f.parent_id, f.name, f.version, f.updated_at, f.size, f.sha256, false, '',
       ARRAY(SELECT DISTINCT o.name FROM origins o WHERE o.record_id = f.id AND o.name <> '')::text[]
FROM files f WHERE f.id = ANY (@ids::uuid[]);

-- name: GetImportedVersion :many
-- The last that an import made of a note.
SELECT version FROM origins WHERE record_id = $1 AND source <> @synced AND name NOT LIKE '%/' ORDER BY version DESC LIMIT 1;

-- name: TouchFeed :exec
UPDATE feed SET number = NULL, changed_at = clock_timestamp() WHERE record_id = $1;

-- name: GetFormerProject :many
-- That of the last record at the top that had a title and has been deleted.
SELECT project_id FROM (
    SELECT n.project_id, n.deleted_at FROM notes n WHERE n.deleted_at IS NOT NULL AND n.parent_id IS NULL AND n.title = @title
    UNION ALL
    SELECT f.project_id, f.deleted_at FROM files f WHERE f.deleted_at IS NOT NULL AND f.parent_id IS NULL AND f.name = @title) former
ORDER BY deleted_at DESC LIMIT 1;
