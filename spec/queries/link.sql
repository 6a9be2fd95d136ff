-- name: ListResolvedLinks :many
SELECT written, id FROM resolved_links WHERE note_id = $1;

-- name: ListLinkingNotes :many
SELECT DISTINCT l.note_id FROM leading_links l JOIN link_targets t ON t.id = l.target_id WHERE l.target_id = @id::uuid AND l.note_id <> @id::uuid;

-- name: HoldLinkingNotes :exec
SELECT FROM notes WHERE id = ANY (ARRAY(SELECT l.note_id FROM links l WHERE l.target_id = ANY (@ids::uuid[]) AND l.gone_in IS NULL)) ORDER BY id FOR NO KEY UPDATE;

-- name: ListLinkCandidates :many
-- Privileged, as are the rest: a link is bound for all its readers, whatever the writer sees.
-- The live notes and files whose title or alias ends in one of some names, and any with one of some ids.
SELECT c.id, c.kind, c.project_id, c.folders, c.title, c.aliases, c.created_at, c.is_trashed, c.is_bare_import, c.is_folder
FROM link_candidates c WHERE c.workspace_id = @workspace_id AND c.link_name = ANY (@names::text[]) AND NOT c.is_trashed
UNION ALL
SELECT c.id, c.kind, c.project_id, c.folders, c.title, c.aliases, c.created_at, c.is_trashed, c.is_bare_import, c.is_folder
FROM link_candidates c WHERE c.workspace_id = @workspace_id AND c.id = ANY (@ids::uuid[] || ARRAY(
    SELECT a.note_id FROM aliases a WHERE a.workspace_id = @workspace_id AND a.link_name = ANY (@names::text[])));

-- name: ListLinksNamed :many
SELECT note_id, written, rank, target_id, adopted_in, gone_in FROM links WHERE workspace_id = $1 AND link_name = ANY (@names::text[]) AND gone_in IS NULL;

-- name: ListLinksAround :many
-- The links from some notes and those to some records, but for those that end in one of some names.
SELECT l.note_id, l.written, l.rank, l.target_id, l.adopted_in, l.gone_in
FROM (
    SELECT o.note_id, o.written, o.link_name FROM links o WHERE o.workspace_id = @workspace_id AND o.note_id = ANY (@note_ids::uuid[]) AND o.gone_in IS NULL
    UNION
    SELECT i.note_id, i.written, i.link_name FROM links i WHERE i.workspace_id = @workspace_id AND i.target_id = ANY (@target_ids::uuid[]) AND i.gone_in IS NULL
) found JOIN links l ON (l.workspace_id, l.note_id, l.written) = (@workspace_id, found.note_id, found.written)
WHERE found.link_name NOT IN (SELECT unnest(@names::text[]));

-- name: ListLinksWritten :many
SELECT l.note_id, l.written, l.rank, l.target_id, l.adopted_in, l.gone_in
FROM (SELECT unnest(@note_ids::uuid[]) AS note_id, unnest(@written::text[]) AS written) asked
JOIN links l ON (l.workspace_id, l.note_id, l.written) = (@workspace_id, asked.note_id, asked.written);

-- name: RetireLinks :exec
-- One that had no target has nothing to keep.
WITH retired AS (
    SELECT unnest(@note_ids::uuid[]) AS note_id, unnest(@written::text[]) AS written
), unbound AS (
    DELETE FROM links l USING retired WHERE (l.workspace_id, l.note_id, l.written) = (@workspace_id, retired.note_id, retired.written) AND l.target_id IS NULL
)
UPDATE links l SET gone_in = @change_id::uuid FROM retired
WHERE (l.workspace_id, l.note_id, l.written) = (@workspace_id, retired.note_id, retired.written) AND l.target_id IS NOT NULL;

-- name: DeleteLinks :exec
DELETE FROM links l USING (SELECT unnest(@note_ids::uuid[]) AS note_id, unnest(@written::text[]) AS written) deleted
WHERE (l.workspace_id, l.note_id, l.written) = (@workspace_id, deleted.note_id, deleted.written);

-- name: AddLinks :exec
-- The nil id stands for NULL.
INSERT INTO links (workspace_id, note_id, written, rank, project_id, target_id, adopted_in)
SELECT @workspace_id, unnest(@note_ids::uuid[]), unnest(@written::text[]), unnest(@ranks::integer[]),
       nullif(unnest(@project_ids::uuid[]), '00000000-0000-0000-0000-000000000000'),
       nullif(unnest(@target_ids::uuid[]), '00000000-0000-0000-0000-000000000000'), nullif(unnest(@change_ids::uuid[]), '00000000-0000-0000-0000-000000000000')
ON CONFLICT DO NOTHING;

-- name: MoveLinks :exec
-- Gives the links in some notes the projects of those.
UPDATE links l SET project_id = n.project_id FROM notes n
WHERE n.workspace_id = @workspace_id AND n.id = ANY (@note_ids::uuid[]) AND (l.workspace_id, l.note_id) = (n.workspace_id, n.id) AND l.project_id IS DISTINCT FROM n.project_id;
