-- Privileged: these keep the index of every workspace, outside row-level security. They answer no caller.

-- name: ListUnpackedWorkspaces :many
WITH RECURSIVE unpacked AS (
    (SELECT u.workspace_id FROM search_updates u ORDER BY u.workspace_id LIMIT 1)
    UNION ALL
    SELECT (SELECT u.workspace_id FROM search_updates u WHERE u.workspace_id > unpacked.workspace_id ORDER BY u.workspace_id LIMIT 1)
    FROM unpacked WHERE unpacked.workspace_id IS NOT NULL
)
SELECT workspace_id::uuid FROM unpacked WHERE workspace_id IS NOT NULL;

-- name: FollowKeys :exec
-- As in ActAs, since the tables may have no statistics yet.
SELECT set_config('enable_seqscan', 'off', true), set_config('enable_hashjoin', 'off', true),
       set_config('enable_mergejoin', 'off', true), set_config('jit', 'off', true);

-- name: TakeUpdates :many
-- The oldest, up to about so many bytes.
DELETE FROM search_updates u WHERE u.workspace_id = @workspace_id AND u.id = ANY (ARRAY(
    SELECT sized.id FROM (
        SELECT s.id, sum(octet_length(s.lost) + octet_length(s.gained)) OVER (ORDER BY s.id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier
        FROM search_updates s WHERE s.workspace_id = @workspace_id ORDER BY s.id LIMIT @row_limit::integer) sized
    WHERE coalesce(sized.earlier, 0) < @most_bytes::integer))
RETURNING *;

-- name: AddToShelf :one
INSERT INTO search_shelves AS s (workspace_id, kind, project_id, records, length) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (workspace_id, kind, project_id) DO UPDATE SET records = s.records + excluded.records, length = s.length + excluded.length
RETURNING id;

-- name: ListBlocksHolding :many
-- For each term on a shelf, the blocks that cover a span of numbers.
SELECT b.term, b.first, b.postings
FROM (SELECT unnest(@terms::text[]) AS term, unnest(@lowest::bigint[]) AS lowest, unnest(@highest::bigint[]) AS highest) span, LATERAL (
    (SELECT below.term, below.first, below.postings FROM search_blocks below
     WHERE below.workspace_id = @workspace_id AND below.term = span.term AND below.shelf_id = @shelf_id AND below.first <= span.lowest
     ORDER BY below.first DESC LIMIT 1)
    UNION ALL
    SELECT inside.term, inside.first, inside.postings FROM search_blocks inside
    WHERE inside.workspace_id = @workspace_id AND inside.term = span.term AND inside.shelf_id = @shelf_id
      AND inside.first > span.lowest AND inside.first <= span.highest AND span.highest > span.lowest) b;

-- name: PutBlocks :exec
-- An empty block is removed.
WITH block AS (
    SELECT unnest(@terms::text[]) AS term, unnest(@firsts::bigint[]) AS first, unnest(@postings::bytea[]) AS postings
), emptied AS (
    DELETE FROM search_blocks WHERE ctid = ANY (ARRAY(
        SELECT (SELECT b.ctid FROM search_blocks b
                WHERE b.workspace_id = @workspace_id AND b.term = block.term AND b.shelf_id = @shelf_id AND b.first = block.first)
        FROM block WHERE block.postings = ''))
)
INSERT INTO search_blocks (workspace_id, shelf_id, term, first, postings)
SELECT @workspace_id, @shelf_id, block.term, block.first, block.postings FROM block WHERE block.postings <> ''
ON CONFLICT (workspace_id, term, shelf_id, first) DO UPDATE SET postings = excluded.postings;

-- name: LockAnalyser :one
SELECT fingerprint FROM search_analyser FOR UPDATE;

-- name: ClearIndex :exec
TRUNCATE search_vectors, search_documents, search_updates, search_shelves, search_blocks;

-- name: SetAnalyser :exec
UPDATE search_analyser SET fingerprint = $1;

-- name: ListAllSourceIDs :many
SELECT workspace_id, id FROM search_sources ORDER BY id;

-- name: ListSourcesByID :many
SELECT s.* FROM (SELECT unnest(@workspace_ids::uuid[]) AS workspace_id, unnest(@ids::uuid[]) AS id) asked
JOIN search_sources s ON s.workspace_id = asked.workspace_id AND s.id = asked.id
WHERE s.workspace_id = ANY (@workspace_ids::uuid[]) AND s.id = ANY (@ids::uuid[])
ORDER BY s.id;
