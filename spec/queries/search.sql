-- name: GetIndexedTerms :one
SELECT terms, impacts FROM search_documents WHERE record_id = $1;

-- name: SaveIndexedTerms :exec
WITH document AS (
    INSERT INTO search_documents (record_id, kind, project_id, terms, impacts)
    VALUES (@record_id, @kind, sqlc.narg(project_id), @terms::text[], @impacts::smallint[])
    ON CONFLICT (workspace_id, record_id) DO UPDATE SET terms = excluded.terms, impacts = excluded.impacts
)
INSERT INTO search_postings (record_id, kind, project_id, term, impact)
SELECT @record_id, @kind, sqlc.narg(project_id), unnest(@added_terms::text[]), unnest(@added_impacts::smallint[]);

-- name: RemovePostings :exec
-- The lateral lookup keeps this to one probe of the index for each term, whatever the statistics say.
DELETE FROM search_postings WHERE ctid = ANY (ARRAY(
    SELECT (SELECT p.ctid FROM search_postings p
            WHERE p.term = gone.term AND p.impact = gone.impact AND p.record_id = @record_id)
    FROM (SELECT unnest(@terms::text[]) AS term, unnest(@impacts::smallint[]) AS impact) gone));

-- name: RemoveIndexed :exec
WITH removed AS (DELETE FROM search_documents WHERE record_id = ANY (@ids::uuid[]) RETURNING record_id, terms, impacts)
DELETE FROM search_postings WHERE ctid = ANY (ARRAY(
    SELECT (SELECT p.ctid FROM search_postings p
            WHERE p.term = held.term AND p.impact = held.impact AND p.record_id = held.record_id)
    FROM (SELECT record_id, unnest(terms) AS term, unnest(impacts) AS impact FROM removed) held));

-- name: MoveIndexed :exec
WITH moved AS (
    UPDATE search_documents SET project_id = sqlc.narg(project_id) WHERE record_id = ANY (@ids::uuid[])
    RETURNING record_id, terms, impacts
)
UPDATE search_postings SET project_id = sqlc.narg(project_id) WHERE ctid = ANY (ARRAY(
    SELECT (SELECT p.ctid FROM search_postings p
            WHERE p.term = held.term AND p.impact = held.impact AND p.record_id = held.record_id)
    FROM (SELECT record_id, unnest(terms) AS term, unnest(impacts) AS impact FROM moved) held));

-- name: RankRecords :many
-- BM25, with records that hold every term first. The statistics count only what the caller sees.
WITH corpus AS MATERIALIZED (
    SELECT count(*) AS records FROM search_documents d WHERE d.kind = ANY (@kinds::text[])
), matched AS (
    SELECT p.record_id, p.impact, count(*) OVER (PARTITION BY p.term) AS holders
    FROM search_postings p WHERE p.term = ANY (@terms::text[]) AND p.kind = ANY (@kinds::text[])
)
SELECT matched.record_id FROM matched, corpus
GROUP BY matched.record_id
ORDER BY count(*) = cardinality(@terms::text[]) DESC,
         round(sum(impact * ln(1 + (records - holders + 0.5)::float8 / (holders + 0.5)))::numeric, 6) DESC,
         matched.record_id DESC
LIMIT @row_limit::integer OFFSET @skip::bigint;

-- name: RecordsWithAllTerms :many
SELECT record_id FROM search_postings WHERE term = ANY (@terms::text[]) AND kind = @kind
GROUP BY record_id HAVING count(*) = cardinality(@terms::text[]);

-- name: ListSearchSources :many
-- The records with these ids, in that order, with as much text as a snippet is taken from.
SELECT id, kind, title, left(text, @text_length::integer)::text AS text
FROM (
    SELECT n.id, 'note'::record_kind AS kind, n.title, n.body AS text FROM notes n WHERE n.id = ANY (@ids::uuid[])
    UNION ALL
    SELECT t.id, 'task', t.title, t.notes FROM tasks t WHERE t.id = ANY (@ids::uuid[])
    UNION ALL
    SELECT p.id, 'project', p.name, p.description FROM projects p WHERE p.id = ANY (@ids::uuid[])
    UNION ALL
    SELECT r.id, 'routine', r.title,
           array_to_string(ARRAY(SELECT jsonb_array_elements(r.steps) ->> 'title'), ', ')
    FROM routines r WHERE r.id = ANY (@ids::uuid[])
) source
ORDER BY array_position(@ids::uuid[], id);
