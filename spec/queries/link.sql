-- name: SetAliases :exec
WITH gone AS (DELETE FROM aliases WHERE note_id = @note_id AND link_key <> ALL (@keys::text[]))
INSERT INTO aliases (note_id, link_key) SELECT @note_id, unnest(@keys::text[]) ON CONFLICT DO NOTHING;

-- name: SetLinks :exec
WITH gone AS (
    DELETE FROM links WHERE note_id = @note_id AND written NOT IN (SELECT unnest(@written::text[]))
)
INSERT INTO links (note_id, written, target, link_key, position)
SELECT @note_id, unnest(@written::text[]), unnest(@targets::text[]), unnest(@keys::text[]),
       generate_subscripts(@written::text[], 1)
ON CONFLICT (workspace_id, note_id, written) DO UPDATE
SET target = excluded.target, link_key = excluded.link_key, position = excluded.position
WHERE (links.target, links.link_key, links.position) <> (excluded.target, excluded.link_key, excluded.position);

-- name: PinLinks :exec
-- Pins links to where they lead now: those in one note, and those that end in one of the keys.
WITH held AS (
    SELECT l.note_id, l.written FROM links l
    WHERE l.note_id = sqlc.narg(note_id)
       OR l.link_name = ANY (ARRAY(SELECT split_part(unnest(@keys::text[]), '/', -1)))
    FOR KEY SHARE SKIP LOCKED
), resolved AS (
    SELECT held.note_id, held.written,
           (SELECT r.target_id FROM resolved_links r WHERE r.note_id = held.note_id AND r.written = held.written)
    FROM held
), outranked AS (
    DELETE FROM link_pins pin USING resolved
    WHERE pin.note_id = resolved.note_id AND pin.written = resolved.written
      AND pin.target_id <> resolved.target_id
      AND (SELECT folder FROM link_targets t WHERE t.id = pin.target_id)
)
INSERT INTO link_pins (note_id, written, target_id)
SELECT note_id, written, target_id FROM resolved WHERE target_id IS NOT NULL
ON CONFLICT DO NOTHING;

-- name: AdoptLinks :exec
SELECT adopt_links($1);

-- name: LinkKeys :many
-- Every key that these notes answer to and, if asked, the files under them.
SELECT n.link_key FROM notes n WHERE n.id = ANY (@ids::uuid[])
UNION SELECT a.link_key FROM aliases a WHERE a.note_id = ANY (@ids::uuid[])
UNION SELECT f.link_key FROM files f WHERE f.parent_id = ANY (@ids::uuid[]) AND @with_files::boolean;

-- name: ListLinks :many
-- Row-level security lets only a plain column into an index lookup, so the targets come first.
WITH l AS MATERIALIZED (SELECT r.target, r.position, r.target_id FROM resolved_links r WHERE r.note_id = $1)
SELECT l.target, n.id AS note_id, n.title, f.id AS file_id, f.name
FROM l
LEFT JOIN notes n ON n.id = l.target_id
LEFT JOIN files f ON f.id = l.target_id
ORDER BY l.position;

-- name: ListBacklinks :many
WITH candidate AS (
    SELECT pin.note_id, pin.written FROM link_pins pin WHERE pin.target_id = @id
    UNION
    SELECT l.note_id, l.written FROM links l WHERE l.link_name = ANY (ARRAY(
        SELECT n.link_name FROM notes n WHERE n.id = @id
        UNION SELECT a.link_name FROM aliases a WHERE a.note_id = @id))
)
SELECT source.id, source.title FROM notes source
WHERE source.id <> @id AND source.id = ANY (ARRAY(
    SELECT c.note_id FROM candidate c
    WHERE (SELECT r.target_id FROM resolved_links r WHERE r.note_id = c.note_id AND r.written = c.written) = @id))
ORDER BY source.title, source.id;
