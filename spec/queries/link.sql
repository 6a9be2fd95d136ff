-- name: SetAliases :exec
WITH gone AS (DELETE FROM aliases WHERE note_id = @note_id AND link_key <> ALL (@keys::text[]))
INSERT INTO aliases (note_id, link_key) SELECT @note_id, unnest(@keys::text[]) ON CONFLICT DO NOTHING;

-- name: CopyLinks :exec
-- Gives a note links under new keys, pinned as the old ones are. SetLinks then puts the rest right.
WITH renamed AS (
    SELECT unnest(@old::text[]) AS old, unnest(@new::text[]) AS new
), copied AS (
    INSERT INTO links (note_id, written, target, position)
    SELECT @note_id, renamed.new, '', 0 FROM renamed ON CONFLICT DO NOTHING
)
INSERT INTO link_pins (note_id, written, target_id, pinned_at, inherited)
SELECT pin.note_id, renamed.new, pin.target_id, pin.pinned_at,
       NOT EXISTS (SELECT FROM links l WHERE l.note_id = pin.note_id AND l.written = renamed.new)
FROM renamed JOIN link_pins pin ON pin.note_id = @note_id AND pin.written = renamed.old
ON CONFLICT DO NOTHING;

-- name: SetLinks :exec
WITH gone AS (
    DELETE FROM links WHERE note_id = @note_id AND written NOT IN (SELECT unnest(@written::text[]))
)
INSERT INTO links (note_id, written, target, position)
SELECT @note_id, unnest(@written::text[]), unnest(@targets::text[]), generate_subscripts(@written::text[], 1)
ON CONFLICT (workspace_id, note_id, written) DO UPDATE SET target = excluded.target, position = excluded.position
WHERE (links.target, links.position) <> (excluded.target, excluded.position);

-- name: AddLinks :exec
-- The links and the aliases of new notes.
WITH alias AS (
    INSERT INTO aliases (note_id, link_key) SELECT unnest(@aliased::uuid[]), unnest(@aliases::text[]) ON CONFLICT DO NOTHING
)
INSERT INTO links (note_id, written, target, position)
SELECT unnest(@note_ids::uuid[]), unnest(@written::text[]), unnest(@targets::text[]), unnest(@positions::integer[]);

-- name: IsMentioned :one
-- now is what a record that this transaction makes will be dated.
SELECT EXISTS (SELECT FROM unnest(@keys::text[]) key WHERE is_mentioned(@id, split_part(key, '/', -1))) AS is_mentioned, now()::timestamptz AS now;

-- name: PinLinks :exec
-- Pins links to where they lead now: those in one note, and those that end in one of the keys, in notes up to an id.
WITH held AS (
    SELECT l.note_id, l.written FROM links l
    WHERE l.note_id = sqlc.narg(note_id)
       OR l.link_name = ANY (ARRAY(SELECT split_part(unnest(@keys::text[]), '/', -1))) AND CASE WHEN l.note_id <= @newest::uuid THEN true END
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

-- name: PinNewLinks :exec
-- PinLinks for notes that the transaction has made, whose links have no pins yet.
INSERT INTO link_pins (note_id, written, target_id)
SELECT l.note_id, l.written, named.id
FROM (SELECT note_id, written, link_sought(workspace_id, note_id, written) AS sought FROM links WHERE note_id = ANY (@note_ids::uuid[]) OFFSET 0) l,
     named_target(l.note_id, l.sought) named;

-- name: AdoptLinks :exec
SELECT adopt_links(@ids::uuid[], @newest);

-- name: UnwindPins :exec
SELECT unwind_pins(@change_ids::uuid[]);

-- name: LinkKeys :many
-- Every key that these notes answer to. If they move, also those of the files under them, and of their relative links.
SELECT n.link_key FROM notes n WHERE n.id = ANY (@ids::uuid[])
UNION SELECT a.link_key FROM aliases a WHERE a.note_id = ANY (@ids::uuid[])
UNION SELECT f.link_key FROM files f WHERE f.parent_id = ANY (@ids::uuid[]) AND @moving::boolean
UNION SELECT l.written FROM links l WHERE l.note_id = ANY (@ids::uuid[]) AND l.written LIKE ANY ('{./%,../%}') AND @moving::boolean;

-- name: ListLinks :many
-- Row-level security lets only a plain column into an index lookup, so the targets come first.
WITH l AS MATERIALIZED (SELECT r.target, r.position, r.target_id FROM resolved_links r WHERE r.note_id = $1)
SELECT l.target, n.id AS note_id, n.title, f.id AS file_id, f.name
FROM l
LEFT JOIN notes n ON n.id = l.target_id
LEFT JOIN files f ON f.id = l.target_id
ORDER BY l.position;

-- name: ListLinksAtStake :many
-- The pinned links whose text a rename or a move may have made wrong: those to the note, and those to
-- or from all that moved with it that hold a path or a name that several records have.
WITH candidate AS (
    SELECT pin.note_id, pin.written FROM link_pins pin WHERE pin.target_id = ANY (@ids::uuid[])
    UNION
    SELECT l.note_id, l.written FROM links l WHERE l.note_id = ANY (@ids::uuid[])
), resolved AS MATERIALIZED (
    SELECT r.note_id, r.written, r.target_id
    FROM candidate c, LATERAL (SELECT * FROM resolved_links r WHERE r.note_id = c.note_id AND r.written = c.written OFFSET 0) r
)
SELECT r.note_id, source.project_id, source.parent_id, r.written,
       t.id AS target_id, t.project_id AS target_project_id, t.parent_id AS target_parent_id, t.title AS target_title
FROM resolved r
JOIN notes source ON source.id = r.note_id,
LATERAL (SELECT * FROM records t WHERE t.id = r.target_id AND t.kind IN ('note', 'file') LIMIT 1) t
WHERE r.target_id = @id::uuid OR r.written LIKE '%/%'
   OR EXISTS (SELECT FROM link_targets other WHERE other.link_name = r.written AND other.id <> r.target_id OFFSET 0)
ORDER BY r.note_id, r.written;

-- name: NamedTargets :many
-- What each key would lead to from a note if no link were pinned; the nil id for nothing.
SELECT coalesce((SELECT n.id FROM named_target_on_demand(@note_id, sought.key) n), '00000000-0000-0000-0000-000000000000')::uuid
FROM unnest(@keys::text[]) WITH ORDINALITY AS sought (key, n) ORDER BY sought.n;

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
