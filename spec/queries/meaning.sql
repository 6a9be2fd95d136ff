-- name: CountAwaitingMeaning :one
SELECT count(*)::integer FROM search_documents WHERE changed_at IS NOT NULL AND kind = ANY (@kinds::text[]);

-- name: ListEmbedded :many
-- Those of some records that the caller sees, and whose vectors are of their current text.
SELECT number FROM search_documents
WHERE number = ANY (@numbers::bigint[]) AND changed_at IS NULL AND kind = ANY (@kinds::text[]) AND (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL);

-- name: ListVectorsAfter :many
-- Privileged, as are the rest. ListEmbedded decides what comes of these for a caller.
SELECT number, edition, starts, vectors FROM search_vectors
WHERE workspace_id = $1 AND edition > $2 AND model = $3 ORDER BY edition LIMIT 2000;

-- name: AwaitOtherModels :exec
UPDATE search_documents d SET changed_at = 'epoch' WHERE (d.workspace_id, d.record_id) IN (
    SELECT o.workspace_id, o.record_id FROM search_documents o JOIN search_vectors v USING (workspace_id, number)
    WHERE v.model <> $1 AND o.changed_at IS NULL FOR NO KEY UPDATE OF o);

-- name: TakeEmbedding :one
SELECT pg_try_advisory_xact_lock(hashtextextended('embedding', 0));

-- name: NextToEmbed :many
-- The latest first, so that an edit does not wait for an import.
SELECT d.workspace_id, d.number, d.changed_at, s.title, s.text, coalesce(v.digests, '{}')::bigint[] AS digests, coalesce(v.vectors, '{}')::bytea[] AS vectors
FROM (SELECT o.workspace_id, o.number, o.changed_at, o.kind, o.record_id FROM search_documents o WHERE o.changed_at IS NOT NULL ORDER BY o.changed_at DESC LIMIT 1) d
CROSS JOIN LATERAL (
    SELECT coalesce(min(r.title), '')::text AS title, coalesce(min(left(r.text, @most_characters::integer)), '')::text AS text
    FROM search_sources r WHERE r.workspace_id = d.workspace_id AND r.kind = d.kind AND r.id = d.record_id) s
LEFT JOIN search_vectors v ON (v.workspace_id, v.number, v.model) = (d.workspace_id, d.number, @model::text);

-- name: SaveVectors :exec
-- It saves nothing if the record has changed again meanwhile.
WITH embedded AS (
    UPDATE search_documents d SET changed_at = NULL WHERE d.workspace_id = @workspace_id AND d.number = @number AND d.changed_at = @changed_at RETURNING d.workspace_id, d.number
)
INSERT INTO search_vectors (workspace_id, number, model, starts, digests, vectors)
SELECT embedded.workspace_id, embedded.number, @model, @starts::bigint[], @digests::bigint[], @vectors::bytea[] FROM embedded
ON CONFLICT (workspace_id, number) DO UPDATE
SET edition = excluded.edition, model = excluded.model, starts = excluded.starts, digests = excluded.digests, vectors = excluded.vectors;
