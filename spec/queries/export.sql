-- name: ListVault :many
-- Every note and file without its content, oldest first. names are those that it was imported under.
SELECT 'note'::record_kind AS kind, n.id, n.project_id, n.parent_id, n.title, n.tags, n.version, n.created_at, n.updated_at,
       octet_length(n.body)::integer AS size, n.was_folder,
       ARRAY(SELECT o.name FROM origins o WHERE o.record_id = n.id AND (o.version = 1 OR o.version <= standing_version(n.id, o.kind, n.version)))::text[] AS names,
       (octet_length(n.body) = 0 AND EXISTS (
           SELECT FROM links l JOIN notes source ON source.id = l.note_id WHERE l.target_id = n.id AND l.gone_in IS NULL OFFSET 0))::boolean AS empty_and_linked
FROM notes n WHERE n.project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL
UNION ALL
SELECT 'file'::record_kind, f.id, f.project_id, f.parent_id, f.name, '{}'::text[], f.version, f.created_at, f.updated_at,
       f.size, false, ARRAY(SELECT o.name FROM origins o WHERE o.record_id = f.id)::text[], false
FROM files f WHERE f.project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL
ORDER BY 2;

-- name: ListBodies :many
-- imported has the digests of the files that a note came from.
SELECT n.id, n.body, ARRAY(SELECT o.digest FROM origins o WHERE o.record_id = n.id)::bytea[] AS imported
FROM notes n WHERE n.id = ANY (@ids::uuid[]);

-- name: ListLinkTargets :many
-- Where a note's links lead, but for those that go by an alias.
WITH l AS MATERIALIZED (SELECT r.written, r.id AS target_id FROM resolved_links r WHERE r.note_id = $1)
SELECT l.written, l.target_id::uuid AS target_id FROM l
WHERE NOT EXISTS (
    SELECT FROM aliases a JOIN notes n ON n.id = a.note_id WHERE a.note_id = l.target_id AND a.link_key = l.written AND n.link_key <> l.written OFFSET 0);

-- name: ListAllTasks :many
SELECT * FROM tasks t WHERE t.id > @after AND CASE WHEN (t.project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL) THEN true END
ORDER BY t.id LIMIT @row_limit::integer;

-- name: ListAllRoutines :many
SELECT * FROM routines r WHERE r.project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL ORDER BY r.id;

-- name: ListAllProjects :many
SELECT * FROM projects p WHERE p.id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL ORDER BY p.id;
