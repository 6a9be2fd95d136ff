-- name: ShareTrees :exec
-- Keeps the workspace's trees from being rearranged until the transaction ends.
SELECT pg_advisory_xact_lock_shared(hashtextextended(caller_workspace()::text, 0));

-- name: LockTrees :exec
-- Lets one transaction at a time rearrange the workspace's trees.
SELECT pg_advisory_xact_lock(hashtextextended(caller_workspace()::text, 0));

-- name: Lineage :many
-- From the top of the tree down to each of these records, which is named in of.
WITH RECURSIVE lineage AS (
    SELECT n.id AS of, n.id, n.parent_id, n.project_id, n.title, 0 AS steps FROM nodes n WHERE n.kind = @kind AND n.id = ANY (@ids::uuid[])
    UNION ALL
    SELECT lineage.of, up.id, up.parent_id, up.project_id, up.title, lineage.steps + 1
    FROM lineage, LATERAL (SELECT * FROM nodes n WHERE n.kind = @kind AND n.id = lineage.parent_id LIMIT 1) up
)
SELECT of, id, project_id, title FROM lineage ORDER BY steps DESC;

-- name: Descendants :many
-- Parents come before their children.
WITH RECURSIVE below AS (
    SELECT n.id, 1 AS depth FROM nodes n WHERE n.kind = @kind AND n.parent_id = @id::uuid
    UNION ALL
    SELECT down.id, below.depth + 1
    FROM below, LATERAL (SELECT n.id FROM nodes n WHERE n.kind = @kind AND n.parent_id = below.id OFFSET 0) down
)
SELECT id, depth::integer FROM below ORDER BY depth, id;

-- name: Carry :many
-- Moves to a project what is below a record: these notes or tasks, and the files under any of them.
WITH moved_notes AS (
    UPDATE notes SET project_id = sqlc.narg(project_id), version = version + 1, updated_at = now()
    WHERE notes.id = ANY (@below::uuid[]) RETURNING id, version
), moved_tasks AS (
    UPDATE tasks SET project_id = sqlc.narg(project_id), version = version + 1, updated_at = now()
    WHERE tasks.id = ANY (@below::uuid[]) RETURNING id, version
), moved_files AS (
    UPDATE files SET project_id = sqlc.narg(project_id), version = version + 1, updated_at = now()
    WHERE files.parent_id = ANY (array_append(@below::uuid[], @top::uuid)) RETURNING id, version
)
SELECT 'note'::record_kind AS kind, n.id, n.version FROM moved_notes n
UNION ALL SELECT 'task', t.id, t.version FROM moved_tasks t
UNION ALL SELECT 'file', f.id, f.version FROM moved_files f;
