-- name: AddOrigins :exec
INSERT INTO origins (record_id, key, version, kind, source, name, digest)
SELECT unnest(@record_ids::uuid[]), unnest(@keys::bytea[]), unnest(@versions::integer[]), unnest(@kinds::text[]),
       @source, unnest(@names::text[]), unnest(@digests::bytea[])
ON CONFLICT (workspace_id, record_id, key, version) DO UPDATE SET digest = excluded.digest, source = excluded.source;

-- name: ListOrigins :many
-- The imports under some keys that have not been undone, those of live records and the latest first.
SELECT o.key, o.record_id, o.kind, o.source, o.digest, o.version, r.project_id, r.latest, r.trashed, (r.standing > o.version)::boolean AS edited
FROM origins o, LATERAL (
    SELECT project_id, version AS latest, (deleted_at IS NOT NULL)::boolean AS trashed, standing_version(id, kind, version) AS standing
    FROM records WHERE id = o.record_id AND kind = o.kind LIMIT 1) r
WHERE o.key = ANY (@keys::bytea[]) AND o.version <= r.standing
ORDER BY r.trashed, o.record_id DESC, o.version DESC;

-- name: ListStandings :many
SELECT r.id, r.kind, r.project_id, r.version, (r.deleted_at IS NOT NULL)::boolean AS trashed, standing_version(r.id, r.kind, r.version)::integer AS standing
FROM records r WHERE r.id = ANY (@ids::uuid[]) AND r.kind <> 'publication';

-- name: CountOriginsBySource :many
SELECT source, count(DISTINCT key)::integer AS count FROM origins WHERE key = ANY (@keys::bytea[]) GROUP BY source;

-- name: CountFilesOfSource :one
SELECT count(DISTINCT key)::integer FROM origins WHERE source = $1 AND name NOT LIKE '%/' AND name <> '';
