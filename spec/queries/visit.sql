-- Privileged: these run for visitors, outside row-level security. They take text only from
-- live_pages, from the files that those name, and from projects that have an index.

-- name: IsCustomDomain :one
SELECT EXISTS (SELECT FROM domains WHERE host = $1 AND verified_at IS NOT NULL);

-- name: FindPage :one
-- By any slug that it has had. The text comes later, once the visitor is let in.
SELECT p.workspace_id, p.note_id, p.slug, p.host, p.display, p.password_hash, p.shown_title, p.tags, p.summary,
       p.timezone, p.listed, p.created_at, p.published_at
FROM slugs s JOIN live_pages p ON p.workspace_id = s.workspace_id AND p.note_id = s.note_id
WHERE s.slug = $1;

-- name: GetPageText :one
SELECT body FROM live_pages WHERE workspace_id = $1 AND note_id = $2;

-- name: ListPageLinksToPages :many
SELECT l.written, l.embeds, p.note_id, p.host, p.slug, p.shown_title, (p.password_hash IS NOT NULL)::boolean AS locked,
       octet_length(p.body)::integer AS size
FROM publication_links l JOIN live_pages p ON p.workspace_id = l.workspace_id AND p.note_id = l.target_id
WHERE l.workspace_id = $1 AND l.note_id = $2 ORDER BY l.written;

-- name: ListPageFiles :many
SELECT l.written, sqlc.embed(f)
FROM publication_links l JOIN files f ON f.workspace_id = l.workspace_id AND f.id = l.target_id
WHERE l.workspace_id = $1 AND l.note_id = $2 AND f.deleted_at IS NULL;

-- name: GetPageFileChunk :one
SELECT content FROM file_chunks WHERE workspace_id = $1 AND file_id = $2 AND start = $3;

-- name: ListPageBacklinks :many
SELECT p.host, p.slug, p.shown_title FROM live_pages p
WHERE p.workspace_id = @workspace_id AND p.listed AND p.note_id <> @note_id AND p.note_id = ANY (ARRAY(
    SELECT l.note_id FROM publication_links l WHERE l.workspace_id = @workspace_id AND l.target_id = @note_id))
ORDER BY p.shown_title, p.slug;

-- name: GetPageIndex :one
-- The public project whose index lists a page.
SELECT p.name, p.public_slug FROM notes n JOIN projects p ON p.workspace_id = n.workspace_id AND p.id = n.project_id
WHERE n.workspace_id = $1 AND n.id = $2 AND p.visibility = 'public';

-- name: FindIndex :one
SELECT p.workspace_id, p.id, p.name, p.description, p.visibility, p.created_at
FROM slugs s JOIN projects p ON p.workspace_id = s.workspace_id AND p.id = s.project_id AND p.public_slug = s.slug
WHERE s.slug = $1;

-- name: ListIndexPages :many
SELECT p.note_id, p.host, p.slug, p.shown_title, p.summary, p.display, p.timezone, p.created_at, p.published_at
FROM live_pages p JOIN notes n ON n.workspace_id = p.workspace_id AND n.id = p.note_id
WHERE p.workspace_id = $1 AND n.project_id = $2 AND p.listed
ORDER BY p.created_at DESC, p.note_id DESC;

-- name: ListSitemaps :many
-- The public projects that list a page on a host.
SELECT pr.public_slug::text FROM projects pr
WHERE pr.visibility = 'public' AND EXISTS (
    SELECT FROM live_pages p JOIN notes n ON n.workspace_id = p.workspace_id AND n.id = p.note_id
    WHERE p.workspace_id = pr.workspace_id AND n.project_id = pr.id AND p.listed AND p.host = $1)
ORDER BY pr.public_slug;
