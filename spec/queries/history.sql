-- name: RecordChange :exec
-- A long change comes in parts. Each record that it changed also moves to the end of the feed, in the project that it is in and in any that it left.
WITH change AS (
    INSERT INTO changes (workspace_id, id, operation, user_id, user_email, token_id, token_name)
    SELECT @workspace_id, @id, @operation, sqlc.narg(user_id), sqlc.narg(user_email), sqlc.narg(token_id), sqlc.narg(token_name)
    WHERE @is_first_part::boolean
), entries AS (
    SELECT (e ->> 'position')::integer AS position, e ->> 'kind' AS kind, (e ->> 'record_id')::uuid AS record_id, (e ->> 'project_id')::uuid AS project_id,
           (e ->> 'version')::integer AS version, e -> 'fields' AS fields, e -> 'undoes' AS undoes
    FROM jsonb_array_elements(@entries::jsonb) e
), recorded AS (
    INSERT INTO change_records (workspace_id, change_id, position, kind, record_id, project_id, version, fields, undoes)
    SELECT @workspace_id, @id, position, kind, record_id, project_id, version, fields, undoes FROM entries
)
INSERT INTO feed (workspace_id, record_id, kind, project_id)
SELECT DISTINCT @workspace_id::uuid, record_id, kind,
       unnest(ARRAY[project_id, CASE WHEN version > 1 AND fields ? 'project_id' THEN (fields #>> '{project_id,from}')::uuid ELSE project_id END])
FROM entries WHERE kind IN ('note', 'task', 'file', 'routine', 'project')
ON CONFLICT (workspace_id, record_id, project_id) DO UPDATE SET number = NULL, changed_at = excluded.changed_at;

-- name: GetChangeOfVersion :one
SELECT * FROM changes WHERE id = (
    SELECT change_id FROM change_records WHERE record_id = $1 AND kind = $2 AND version = @version::integer);

-- name: GetChange :one
SELECT * FROM changes c
WHERE c.id = $1 AND EXISTS (SELECT FROM change_records r WHERE r.change_id = c.id AND r.kind = ANY (@kinds::text[]) OFFSET 0);

-- name: GetRecord :one
SELECT * FROM records WHERE id = $1 AND kind = ANY (@kinds::text[]) LIMIT 1;

-- name: ListChanges :many
-- Newest first. actor is a token's name or a user's email.
SELECT * FROM changes c
WHERE (c.at, c.id) < (@before_time::timestamptz, @before_id::uuid) AND c.at >= @since::timestamptz
  AND CASE WHEN (sqlc.narg(operation)::text IS NULL OR c.operation = sqlc.narg(operation))
    AND (sqlc.narg(token_id)::uuid IS NULL OR c.token_id = sqlc.narg(token_id))
    AND (sqlc.narg(actor)::text IS NULL OR c.token_name = sqlc.narg(actor) OR c.user_email = sqlc.narg(actor))
  THEN true END
  AND EXISTS (SELECT FROM change_records r WHERE r.change_id = c.id AND r.kind = ANY (@kinds::text[]) OFFSET 0)
ORDER BY c.at DESC, c.id DESC LIMIT @row_limit::integer;

-- name: ListChangesOf :many
-- ListChanges for one record or one change, which have indexes of their own.
SELECT * FROM changes c
WHERE c.id = ANY (ARRAY(
        SELECT r.change_id FROM change_records r WHERE r.record_id = sqlc.narg(record_id) AND r.kind = ANY (@kinds::text[])
           AND (sqlc.narg(id)::uuid IS NULL OR r.change_id = sqlc.narg(id))
        UNION ALL
        (SELECT r.change_id FROM change_records r
         WHERE r.change_id = sqlc.narg(id) AND r.kind = ANY (@kinds::text[]) AND sqlc.narg(record_id)::uuid IS NULL LIMIT 1)))
  AND (c.at, c.id) < (@before_time::timestamptz, @before_id::uuid) AND c.at >= @since::timestamptz
  AND (sqlc.narg(operation)::text IS NULL OR c.operation = sqlc.narg(operation))
  AND (sqlc.narg(token_id)::uuid IS NULL OR c.token_id = sqlc.narg(token_id))
  AND (sqlc.narg(actor)::text IS NULL OR c.token_name = sqlc.narg(actor) OR c.user_email = sqlc.narg(actor))
ORDER BY c.at DESC, c.id DESC LIMIT @row_limit::integer;

-- name: ListChangeRecords :many
-- What a change did, last first, since the record that a call names is stored last. The records share
-- an allowance of text, so that a list of large changes stays small.
WITH shown AS MATERIALIZED (
    SELECT r.change_id, r.position, r.total FROM unnest(@change_ids::uuid[]) AS change (id), LATERAL (
        SELECT cr.change_id, cr.position, count(*) OVER () AS total FROM change_records cr
        WHERE cr.change_id = change.id AND cr.kind = ANY (@kinds::text[])
          AND (sqlc.narg(record_id)::uuid IS NULL OR cr.record_id = sqlc.narg(record_id))
        ORDER BY cr.position DESC LIMIT sqlc.arg(most)::integer) r
)
SELECT r.change_id, r.kind, r.record_id, r.version::integer AS version, shown.total::integer AS total,
       (SELECT o.title FROM records o WHERE o.id = r.record_id AND o.kind = r.kind)::text AS title,
       with_short_edits(r.fields, (sqlc.arg(allowance)::integer / least(shown.total, sqlc.arg(most)::integer))::integer)::jsonb AS fields
FROM shown JOIN change_records r ON r.change_id = shown.change_id AND r.position = shown.position
ORDER BY r.change_id, r.position DESC;

-- name: ListChangesBeyond :many
-- Those of some changes that also changed other records than one.
SELECT change.id::uuid FROM unnest(@change_ids::uuid[]) AS change (id)
WHERE EXISTS (SELECT FROM change_records r WHERE r.change_id = change.id AND r.record_id <> @record_id AND r.kind = ANY (@kinds::text[]) OFFSET 0);

-- name: ListTokensNamed :many
-- The tokens with a name or an id that have changed something since a time.
SELECT DISTINCT token_id::uuid AS token_id, user_email::text AS user_email FROM changes
WHERE at >= @since::timestamptz AND (token_name = sqlc.narg(name) OR token_id = sqlc.narg(id))
ORDER BY user_email, token_id LIMIT 10;

-- name: ListChangesByToken :many
SELECT id FROM changes WHERE token_id = $1 AND at >= @since::timestamptz ORDER BY at DESC, id DESC LIMIT @row_limit::integer;

-- name: ListVersionsMade :many
-- The versions that some changes made: those of each change in turn, last first.
SELECT r.change_id, r.kind, r.record_id, r.version::integer AS version, (r.position < 0)::boolean AS is_side_effect
FROM unnest(@change_ids::uuid[]) WITH ORDINALITY AS change (id, n)
JOIN change_records r ON r.change_id = change.id
ORDER BY change.n, r.position DESC;

-- name: ListVersions :many
-- The histories of some records, each from one version down to another. One that takes more bytes than most_bytes is left out.
SELECT v.record_id, v.kind, v.change_id, v.version::integer AS version, v.fields, coalesce(v.undoes, '{}')::jsonb AS undoes, v.token_id
FROM (SELECT unnest(@record_ids::uuid[]) AS id, unnest(@kinds::text[]) AS kind, unnest(@oldest::integer[]) AS oldest, unnest(@newest::integer[]) AS newest) asked,
LATERAL (
    SELECT r.record_id, r.kind, r.change_id, r.version, r.fields, r.undoes, c.token_id FROM change_records r JOIN changes c ON c.id = r.change_id
    WHERE r.record_id = asked.id AND r.kind = asked.kind AND r.version BETWEEN asked.oldest AND asked.newest AND pg_column_size(r.fields) <= @most_bytes::integer
    ORDER BY r.version DESC LIMIT @row_limit::integer) v
ORDER BY v.version DESC;

-- name: ListAllVersions :many
-- A record's history from one version down to another, with none left out.
SELECT r.version::integer AS version, r.fields::jsonb AS fields, c.token_id, (r.position < 0)::boolean AS is_side_effect
FROM versions_of(@record_id, @kind, @oldest, @newest) r LEFT JOIN changes c ON c.id = r.change_id
ORDER BY r.version DESC;

-- name: ListUndos :many
SELECT record_id, version::integer AS version, undoes::jsonb AS undoes FROM change_records WHERE record_id = ANY (@ids::uuid[]) AND undoes IS NOT NULL;
