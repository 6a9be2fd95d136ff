-- The notes and files that a link can lead to. An imported folder is none until it has a body.
CREATE VIEW link_targets WITH (security_invoker = true) AS
SELECT workspace_id, id, 'note'::record_kind AS kind, project_id, title FROM notes WHERE deleted_at IS NULL AND (NOT was_folder OR octet_length(body) > 0)
UNION ALL
SELECT workspace_id, id, 'file'::record_kind, project_id, name FROM files WHERE deleted_at IS NULL;

-- All that it takes to match and rank notes and files by name, also those in the trash.
CREATE VIEW link_candidates WITH (security_invoker = true) AS
SELECT n.workspace_id, n.id, 'note'::record_kind AS kind, n.project_id, n.folders, n.title, n.link_name, n.aliases, n.created_at,
       (n.deleted_at IS NOT NULL)::boolean AS is_trashed, (n.was_folder AND octet_length(n.body) = 0)::boolean AS is_bare_import,
       (octet_length(n.body) = 0 AND EXISTS (
           SELECT FROM notes child WHERE child.workspace_id = n.workspace_id AND child.parent_id = n.id AND child.deleted_at IS NULL OFFSET 0))::boolean AS is_folder
FROM notes n
UNION ALL
SELECT f.workspace_id, f.id, 'file'::record_kind, f.project_id,
       coalesce((SELECT above.folders || above.title FROM notes above WHERE above.workspace_id = f.workspace_id AND above.id = f.parent_id), '{}')::text[],
       f.name, f.link_key, '{}'::text[], f.created_at, f.deleted_at IS NOT NULL, false, false
FROM files f;

-- Whether the caller sees an earlier target of a link. It is a function so that a plan which seldom needs it does not set it up.
CREATE FUNCTION is_outranked(link links) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN EXISTS (
        SELECT FROM links earlier, LATERAL (SELECT FROM link_targets t WHERE t.id = earlier.target_id LIMIT 1) t
        WHERE earlier.note_id = link.note_id AND earlier.written = link.written AND earlier.rank < link.rank);
END $$;

-- The rows of links that are in their notes' text, and that no earlier target hides from the caller.
CREATE VIEW leading_links WITH (security_invoker = true) AS
SELECT l.note_id, l.written, l.target_id FROM links l WHERE l.gone_in IS NULL AND (l.rank = 0 OR NOT is_outranked(l));

-- Where links lead for the caller. One that leads nowhere is left out.
CREATE VIEW resolved_links WITH (security_invoker = true) AS
SELECT l.note_id, l.written, t.id, t.kind, t.project_id, t.title
FROM leading_links l, LATERAL (SELECT * FROM link_targets t WHERE t.id = l.target_id LIMIT 1) t;

-- A note with its links and backlinks, as one statement reads it. A column that is not asked for costs nothing.
CREATE VIEW linked_notes WITH (security_invoker = true) AS
SELECT n.*,
       (SELECT json_agg(l) FROM (SELECT r.written AS target, r.id, r.kind AS type, r.title FROM resolved_links r WHERE r.note_id = n.id) l)::json AS resolved,
       (SELECT json_agg(source) FROM (
            SELECT DISTINCT s.title, s.id FROM leading_links l, LATERAL (SELECT id, title FROM notes WHERE id = l.note_id LIMIT 1) s
            WHERE l.target_id = n.id AND l.note_id <> n.id AND (NOT n.was_folder OR octet_length(n.body) > 0) ORDER BY 1, 2) source)::json AS backlinks
FROM notes n;

-- The live notes that link to some files, or whose page does, also those that the caller cannot see. They are never shown.
-- had_waited is true of a link that was there before the file.
CREATE FUNCTION file_users(file_ids uuid[], OUT file_id uuid, OUT note_id uuid, OUT had_waited boolean)
RETURNS SETOF record LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT l.target_id, l.note_id, l.adopted_in IS NOT NULL FROM links l JOIN notes n ON n.workspace_id = l.workspace_id AND n.id = l.note_id
    WHERE l.workspace_id = caller_workspace() AND l.target_id = ANY (file_ids) AND l.gone_in IS NULL AND n.deleted_at IS NULL
    UNION
    SELECT l.target_id, l.note_id, false FROM publication_links l JOIN live_pages p USING (workspace_id, note_id)
    WHERE workspace_id = caller_workspace() AND l.target_id = ANY (file_ids) $$;
