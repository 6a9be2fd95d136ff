-- name: GetPublication :one
SELECT sqlc.embed(p), coalesce(d.host, '')::text AS host,
       EXISTS (SELECT FROM live_pages l WHERE l.note_id = p.note_id) AS live
FROM publications p LEFT JOIN domains d ON d.id = p.domain_id
WHERE p.note_id = $1;

-- name: SavePublication :exec
INSERT INTO publications (note_id, online, slug, domain_id, display, password_hash, expires_at,
    title, body, tags, first_heading, summary, note_version, timezone, version, published_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)
ON CONFLICT (workspace_id, note_id) DO UPDATE
SET online = $2, slug = $3, domain_id = $4, display = $5, password_hash = $6, expires_at = $7,
    title = $8, body = $9, tags = $10, first_heading = $11, summary = $12, note_version = $13, timezone = $14,
    version = $15, published_at = $16;

-- name: ListPublicationLinks :many
SELECT written, target_id, embeds FROM publication_links WHERE note_id = $1 ORDER BY written COLLATE "C";

-- name: SetPublicationLinks :exec
WITH gone AS (
    DELETE FROM publication_links WHERE note_id = @note_id AND written NOT IN (SELECT unnest(@written::text[]))
)
INSERT INTO publication_links (note_id, written, target_id, embeds)
SELECT @note_id, unnest(@written::text[]), unnest(@target_ids::uuid[]), unnest(@embeds::boolean[])
ON CONFLICT (workspace_id, note_id, written) DO UPDATE SET target_id = excluded.target_id, embeds = excluded.embeds;

-- name: ListLinkStates :many
-- How public some notes and files are.
SELECT t.id, t.kind, t.project_id,
       EXISTS (SELECT FROM publications p WHERE p.note_id = t.id AND p.online) AS online,
       EXISTS (SELECT FROM live_pages p WHERE p.note_id = t.id) AS live
FROM link_targets t WHERE t.id = ANY (@ids::uuid[]);

-- name: ClaimSlug :one
-- True if the slug is, or now becomes, this note's or this project's.
WITH claimed AS (
    INSERT INTO slugs (slug, note_id, project_id) VALUES (@slug, sqlc.narg(note_id), sqlc.narg(project_id))
    ON CONFLICT DO NOTHING RETURNING slug
)
SELECT EXISTS (SELECT FROM claimed UNION ALL SELECT FROM slugs s WHERE s.slug = @slug AND s.note_id = sqlc.narg(note_id));

-- name: ListOnlinePages :many
SELECT note_id FROM publications WHERE note_id = ANY (@ids::uuid[]) AND online ORDER BY note_id;

-- name: ListLinkingPages :many
-- The other live pages that link to one of these.
SELECT p.note_id, p.title, p.host, p.slug FROM live_pages p
WHERE p.note_id = ANY (ARRAY(
    SELECT l.note_id FROM publication_links l WHERE l.target_id = ANY (@ids::uuid[]) EXCEPT SELECT unnest(@ids::uuid[])))
ORDER BY p.title, p.note_id;

-- name: ListLivePages :many
SELECT p.note_id, p.slug, p.host, p.domain_id, p.display, p.password_hash, p.expires_at, p.title, p.version,
       p.created_at, p.published_at, p.note_version, n.version AS current_version,
       ARRAY(SELECT DISTINCT f.name FROM publication_links l JOIN files f ON f.id = l.target_id
             WHERE l.note_id = p.note_id ORDER BY f.name)::text[] AS files
FROM live_pages p JOIN notes n ON n.id = p.note_id
WHERE (p.created_at, p.note_id) < (@before_time::timestamptz, @before_id::uuid)
ORDER BY p.created_at DESC, p.note_id DESC LIMIT @row_limit::integer;

-- name: ListIndexedProjects :many
SELECT id, name, visibility, public_slug FROM projects WHERE public_slug IS NOT NULL ORDER BY name, id;

-- name: MoveChangesAnIndex :one
SELECT (EXISTS (SELECT FROM live_pages p WHERE p.note_id = ANY (@ids::uuid[]) AND p.listed) AND EXISTS (
    SELECT FROM projects WHERE id IN (sqlc.narg(from_id)::uuid, sqlc.narg(to_id)::uuid) AND public_slug IS NOT NULL))::boolean;

-- name: AnyFileIsPublic :one
SELECT EXISTS (SELECT FROM unnest(@ids::uuid[]) id WHERE file_is_public(id));

-- name: ListDomains :many
SELECT id, host, (verified_at IS NOT NULL)::boolean AS verified FROM domains ORDER BY host;

-- name: ListPrivateFiles :many
SELECT name FROM files
WHERE id = ANY (@ids::uuid[]) AND id <> ALL (@served::uuid[]) AND project_id IS DISTINCT FROM sqlc.narg(project_id)
  AND has_other_readers(sqlc.narg(project_id), project_id, true)
ORDER BY name;
