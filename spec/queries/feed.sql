-- name: ListFeed :one
-- The rows after a number, each with its record if the caller sees that. The caller's projects
-- come in the same statement, so that they are the ones by which the rows were chosen.
SELECT caller_projects()::uuid[] AS project_ids, coalesce(max(number), 0)::bigint AS last_number,
       coalesce(json_agg(page ORDER BY number), '[]')::json AS records
FROM (
    SELECT f.number, f.kind AS type, f.record_id AS id, o.id IS NULL AS gone, o.project_id, o.parent_id, o.title, o.version
    FROM feed f LEFT JOIN LATERAL (SELECT * FROM records o WHERE o.id = f.record_id AND o.kind = f.kind LIMIT 1) o ON true
    WHERE f.number > @after::bigint AND CASE WHEN f.kind = ANY (@kinds::text[]) AND (o.id IS NOT NULL OR f.number > @started_at::bigint) THEN true END
    ORDER BY f.number LIMIT @row_limit::integer) page;

-- name: HasFeedUpTo :one
-- Privileged, as are the rest.
SELECT EXISTS (SELECT FROM feed WHERE workspace_id = @workspace_id AND number <= @number::bigint AND project_id = ANY (@project_ids::uuid[]));

-- name: ListFeedEnds :many
-- The last number in each workspace, or -1 if a row has yet to get one.
SELECT w.id::uuid AS workspace_id,
       coalesce((SELECT coalesce(f.number, -1) FROM feed f WHERE f.workspace_id = w.id ORDER BY f.number DESC NULLS FIRST LIMIT 1), 0)::bigint AS number
FROM unnest(@workspace_ids::uuid[]) w (id);

-- name: NumberFeed :exec
-- A row that a write holds gets its number once that has ended.
WITH waiting AS MATERIALIZED (
    SELECT w.record_id, w.project_id FROM feed w WHERE w.workspace_id = $1 AND w.number IS NULL ORDER BY w.changed_at FOR NO KEY UPDATE SKIP LOCKED
), numbered AS MATERIALIZED (
    SELECT waiting.*, nextval('feed_numbers') AS number FROM waiting
)
UPDATE feed SET number = numbered.number FROM numbered
WHERE feed.workspace_id = $1 AND feed.record_id = numbered.record_id AND feed.project_id IS NOT DISTINCT FROM numbered.project_id;

-- name: GetFeedEnd :one
SELECT feed_epoch, (SELECT coalesce(max(number), 0) FROM feed WHERE workspace_id = $1)::bigint AS number FROM served;

-- name: RenewFeedEpoch :exec
UPDATE served SET feed_epoch = gen_random_uuid();
