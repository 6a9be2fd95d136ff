-- name: ListIndexed :many
SELECT record_id, terms, length FROM search_documents WHERE record_id = ANY (@ids::uuid[]);

-- name: SaveIndexed :exec
WITH document AS (
    INSERT INTO search_documents (workspace_id, record_id, kind, project_id, length, terms)
    VALUES (@workspace_id, @record_id, @kind, sqlc.narg(project_id), @length::integer, @terms)
    ON CONFLICT (workspace_id, record_id) DO UPDATE SET length = excluded.length, terms = excluded.terms, changed_at = clock_timestamp()
    RETURNING number
)
INSERT INTO search_updates (workspace_id, number, kind, project_id, records, length, lost, gained)
SELECT @workspace_id, number, @kind, sqlc.narg(project_id), @more_records::integer, @more_length::integer, @lost, @gained FROM document;

-- name: RemoveIndexed :exec
WITH removed AS (DELETE FROM search_documents WHERE record_id = ANY (@ids::uuid[]) RETURNING *)
INSERT INTO search_updates (number, kind, project_id, records, length, lost, gained)
SELECT number, kind, project_id, -1, -length, terms, '' FROM removed;

-- name: MoveIndexed :exec
-- Each record leaves its shelf and then joins another.
WITH moved AS (
    UPDATE search_documents SET project_id = sqlc.narg(project_id) WHERE search_documents.record_id = ANY (@ids::uuid[])
)
INSERT INTO search_updates (number, kind, project_id, records, length, lost, gained)
SELECT d.number, d.kind, CASE WHEN step < 0 THEN d.project_id ELSE sqlc.narg(project_id)::uuid END, step, step * d.length,
       CASE WHEN step < 0 THEN d.terms ELSE '' END, CASE WHEN step < 0 THEN '' ELSE d.terms END
FROM search_documents d, unnest('{-1,1}'::integer[]) AS step
WHERE d.record_id = ANY (@ids::uuid[]) ORDER BY step;

-- name: SumShelves :one
-- has_updates is false if none at all waits to be packed, which spares a round trip.
SELECT coalesce(array_agg(id), '{}')::bigint[] AS ids, coalesce(sum(records), 0)::bigint AS records, coalesce(sum(length), 0)::bigint AS length,
       EXISTS (SELECT FROM search_updates) AS has_updates
FROM search_shelves s
WHERE s.kind = ANY (@kinds::text[]) AND (s.project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL);

-- name: ListUpdates :many
SELECT id, number, records, length, lost, gained FROM search_updates
WHERE id > @after::bigint AND kind = ANY (@kinds::text[]) AND (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL)
ORDER BY id LIMIT @row_limit::integer;

-- name: ListBlocks :many
-- The blocks of some terms, and of those that go on from some prefixes. The shelves only filter:
-- looking up each term on each of them would be slow for a member of many projects.
SELECT b.term, b.shelf_id, b.first, b.postings FROM search_blocks b WHERE b.term = ANY (@terms::text[]) AND b.shelf_id + 0 = ANY (@shelves::bigint[])
UNION ALL
SELECT longer.term, longer.shelf_id, longer.first, longer.postings FROM unnest(@prefixes::text[]) AS prefix, LATERAL (
    SELECT p.term, p.shelf_id, p.first, p.postings FROM search_blocks p
    WHERE p.term > prefix::text AND p.term < prefix || chr(1114111) AND p.term <> ALL (@terms::text[]) AND p.shelf_id + 0 = ANY (@shelves::bigint[])
    OFFSET 0) longer;

-- name: ListBlocksBetween :many
SELECT b.term, b.shelf_id, b.first, b.postings FROM (SELECT unnest(@firsts::text[]) AS first_term, unnest(@lasts::text[]) AS last_term) span, LATERAL (
    SELECT p.term, p.shelf_id, p.first, p.postings FROM search_blocks p
    WHERE p.term >= span.first_term AND p.term <= span.last_term AND p.shelf_id + 0 = ANY (@shelves::bigint[]) OFFSET 0) b
LIMIT @row_limit::integer;

-- name: CountIndexed :one
SELECT coalesce(sum(records), 0)::integer FROM (
    SELECT s.kind, s.project_id, s.records FROM search_shelves s UNION ALL SELECT u.kind, u.project_id, u.records FROM search_updates u
) counted WHERE counted.kind = @kind::record_kind AND (counted.project_id = sqlc.narg(project_id)::uuid OR sqlc.narg(project_id) IS NULL);

-- name: GetIndexedIn :many
-- Privileged.
SELECT record_id, terms, length FROM search_documents WHERE workspace_id = $1 AND record_id = $2;

-- name: ListNumbered :many
SELECT number, record_id FROM search_documents WHERE number = ANY (@numbers::bigint[]);

-- name: ListNumbersOf :many
SELECT number, record_id FROM search_documents WHERE record_id = ANY (@ids::uuid[]);

-- name: ListSources :many
-- The records with these numbers. Of a text past so many bytes comes only the start. Cutting is slow, as PostgreSQL counts characters.
SELECT d.number, s.kind, s.id, s.title, s.folders, s.tags, octet_length(s.text)::integer AS size,
       (CASE WHEN octet_length(s.text) <= @most_bytes::integer THEN s.text ELSE left(s.text, 50000) END)::text AS text
FROM search_documents d, LATERAL (SELECT * FROM search_sources s WHERE s.kind = d.kind AND s.id = d.record_id LIMIT 1) s
WHERE d.number = ANY (@numbers::bigint[]);

-- name: GetSource :one
SELECT s.kind, s.id, s.title, s.text, (SELECT o.version FROM records o WHERE o.id = s.id AND o.kind = s.kind) AS version
FROM search_sources s WHERE s.id = $1 AND s.kind = ANY (@kinds::text[]) LIMIT 1;
