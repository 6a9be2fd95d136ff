-- name: ShareNotes :many
-- Keeps parents where they are while children are put under them. titles run from the top down to each.
SELECT id, project_id, (folders || title)::text[] AS titles, (deleted_at IS NOT NULL)::boolean AS is_trashed
FROM notes WHERE id = ANY (@ids::uuid[]) ORDER BY id FOR SHARE;

-- name: ShareTasks :exec
SELECT FROM tasks WHERE id = ANY (@ids::uuid[]) ORDER BY id FOR SHARE;

-- name: ListTaskParents :many
-- What ShareNotes returns, for tasks.
WITH RECURSIVE lineage AS (
    SELECT t.id, t.project_id, t.deleted_at, t.parent_id AS above, ARRAY[t.title] AS titles FROM tasks t WHERE t.id = ANY (@ids::uuid[])
    UNION ALL
    SELECT lineage.id, lineage.project_id, lineage.deleted_at, up.parent_id, up.title || lineage.titles
    FROM lineage, LATERAL (SELECT t.parent_id, t.title FROM tasks t WHERE t.id = lineage.above LIMIT 1) up
)
SELECT DISTINCT ON (id) id, project_id, titles::text[] AS titles, (deleted_at IS NOT NULL)::boolean AS is_trashed FROM lineage ORDER BY id, cardinality(titles) DESC;

-- name: Lineage :many
-- From the top of the tree down to a note.
WITH RECURSIVE lineage AS (
    SELECT n.id, n.parent_id, n.project_id, n.title, 0 AS steps FROM notes n WHERE n.id = @id
    UNION ALL
    SELECT up.id, up.parent_id, up.project_id, up.title, lineage.steps + 1
    FROM lineage, LATERAL (SELECT n.id, n.parent_id, n.project_id, n.title FROM notes n WHERE n.id = lineage.parent_id LIMIT 1) up
)
SELECT id, project_id, title FROM lineage ORDER BY steps DESC;

-- name: Descendants :many
-- All that is below some notes or tasks. Parents come before their children.
WITH RECURSIVE below AS (
    SELECT n.id, 1 AS depth FROM nodes n WHERE n.kind = @kind AND n.parent_id = ANY (@ids::uuid[])
    UNION ALL
    SELECT down.id, below.depth + 1
    FROM below, LATERAL (SELECT n.id FROM nodes n WHERE n.kind = @kind AND n.parent_id = below.id OFFSET 0) down
)
SELECT id, max(depth)::integer AS depth FROM below GROUP BY id ORDER BY 2, 1;

-- name: HoldNotes :exec
SELECT FROM notes WHERE id = ANY (@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: HoldTasks :exec
SELECT FROM tasks WHERE id = ANY (@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: ListChildren :many
SELECT id, parent_id::uuid AS parent_id FROM nodes WHERE nodes.parent_id = ANY (@ids::uuid[])
UNION ALL
SELECT id, parent_id FROM files WHERE files.parent_id = ANY (@ids::uuid[]);

-- name: ListNoteNames :many
SELECT id, parent_id, folders, title, aliases, links FROM notes WHERE id = ANY (@ids::uuid[]);

-- name: SetFolders :exec
UPDATE notes SET folders = $2 WHERE id = $1;

-- name: ListTextSizes :many
SELECT id, octet_length(body)::integer AS size FROM notes WHERE notes.id = ANY (@ids::uuid[])
UNION ALL
SELECT id, octet_length(notes) FROM tasks WHERE tasks.id = ANY (@ids::uuid[]);
