-- What is public now. Expiry is part of the definition, so nothing has to sweep. host is empty for
-- the main address. A listed page may be named in indexes, feeds, sitemaps and backlinks.
CREATE VIEW live_pages WITH (security_invoker = true) AS
SELECT p.*, coalesce(d.host, '')::text AS host,
       (p.password_hash IS NULL AND (p.display ->> 'indexable')::boolean)::boolean AS listed,
       (CASE WHEN (p.display ->> 'title')::boolean THEN p.title ELSE p.first_heading END)::text AS shown_title
FROM publications p
LEFT JOIN domains d ON d.workspace_id = p.workspace_id AND d.id = p.domain_id
WHERE p.online AND (p.expires_at IS NULL OR p.expires_at > now());

-- Whether a live page serves a file, even a page of a note that the caller cannot see.
CREATE FUNCTION file_is_public(file uuid)
RETURNS boolean LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT EXISTS (
        SELECT FROM publication_links l JOIN live_pages p ON p.workspace_id = l.workspace_id AND p.note_id = l.note_id
        WHERE l.workspace_id = (SELECT caller_workspace()) AND l.target_id = file) $$;
