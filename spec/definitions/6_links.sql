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
       folders_of(f.workspace_id, f.parent_id)::text[], f.name, f.link_key, '{}'::text[], f.created_at, f.deleted_at IS NOT NULL, false, false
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

-- A function for the same reason.
CREATE FUNCTION file_name(file uuid) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT name FROM files WHERE id = file AND deleted_at IS NULL);
END $$;

-- What a note's links lead to and, with an empty written, the notes that link to it. Both ways share one lookup
-- of titles, since setting up a scan under the policies costs more than running it.
CREATE FUNCTION neighbours(note uuid, with_backlinks boolean, OUT written text, OUT id uuid, OUT title text, OUT is_file boolean)
RETURNS SETOF record LANGUAGE sql STABLE AS $$
    SELECT * FROM (
        SELECT l.written, l.id, coalesce(n.title, CASE WHEN l.written <> '' THEN file_name(l.id) END) AS title, n.title IS NULL
        FROM (
            SELECT written, target_id AS id FROM leading_links WHERE note_id = note AND target_id IS NOT NULL
            UNION ALL
            SELECT '', note_id FROM leading_links WHERE target_id = note AND note_id <> note AND with_backlinks
        ) l LEFT JOIN LATERAL (
            SELECT title FROM notes WHERE id = l.id AND deleted_at IS NULL AND (NOT was_folder OR octet_length(body) > 0) OFFSET 0
        ) n ON true OFFSET 0
    ) found WHERE title IS NOT NULL $$;

-- The live notes that link to some files, or whose page does, also those that the caller cannot see. They are never shown.
-- had_waited is true of a link that was there before the file.
CREATE FUNCTION file_users(file_ids uuid[], OUT file_id uuid, OUT note_id uuid, OUT had_waited boolean)
RETURNS SETOF record LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT l.target_id, l.note_id, l.adopted_in IS NOT NULL FROM links l JOIN notes n ON n.workspace_id = l.workspace_id AND n.id = l.note_id
    WHERE l.workspace_id = (SELECT caller_workspace()) AND l.target_id = ANY (file_ids) AND l.gone_in IS NULL AND n.deleted_at IS NULL
    UNION
    SELECT l.target_id, l.note_id, false FROM publication_links l JOIN live_pages p USING (workspace_id, note_id)
    WHERE workspace_id = (SELECT caller_workspace()) AND l.target_id = ANY (file_ids) $$;
