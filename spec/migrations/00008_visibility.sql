-- +goose Up

-- Who sees what, declared once. A request runs as a role that may touch only the tables that have
-- a policy here, so a table that is left out is closed, not open.

-- Everything that has a history. A publication goes by its note's id.
CREATE VIEW records WITH (security_invoker = true) AS
SELECT workspace_id, 'note'::record_kind AS kind, id, project_id, parent_id, title, version, deleted_at FROM notes
UNION ALL SELECT workspace_id, 'task'::record_kind, id, project_id, parent_id, title, version, deleted_at FROM tasks
UNION ALL SELECT workspace_id, 'file'::record_kind, id, project_id, parent_id, name, version, deleted_at FROM files
UNION ALL SELECT workspace_id, 'routine'::record_kind, id, project_id, NULL::uuid, title, version, deleted_at FROM routines
UNION ALL SELECT workspace_id, 'project'::record_kind, id, id, NULL::uuid, name, version, deleted_at FROM projects
UNION ALL
SELECT workspace_id, 'run'::record_kind, id, (SELECT project_id FROM routines r WHERE r.id = runs.routine_id), NULL::uuid,
       (SELECT title FROM routines r WHERE r.id = runs.routine_id), version, deleted_at
FROM runs
UNION ALL
SELECT workspace_id, 'publication'::record_kind, note_id, (SELECT project_id FROM notes n WHERE n.id = publications.note_id), NULL::uuid,
       title, version, NULL::timestamptz
FROM publications;

-- The projects whose records the caller sees.
-- +goose StatementBegin
CREATE FUNCTION caller_projects() RETURNS uuid[] LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(SELECT project_id FROM project_members);
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
DO $$
DECLARE
    -- A sub-select is worked out once for a statement, not once for a row. But each is set up for every
    -- run of the statement, which costs more than most lookups, so they are few and small.
    in_workspace CONSTANT text := 'workspace_id = (SELECT caller_workspace())';
    own_membership CONSTANT text := 'user_id = (SELECT caller_user()) AND
        (NOT caller_is_narrowed() OR project_id = ANY ((SELECT caller_narrowing())::uuid[]))';
    is_member CONSTANT text := '%1$I = ANY ((SELECT caller_projects())::uuid[])';
    sees CONSTANT text := 'CASE WHEN %1$I IS NULL THEN NOT caller_is_narrowed() ELSE ' || is_member || ' END';
    by_project CONSTANT text := format(sees, 'project_id');
    untrashed CONSTANT text := ' AND CASE WHEN deleted_at IS NULL THEN true ELSE caller_sees_trash() END';
    -- A move can edit too, and then holds both the old audience's text and the new one's.
    then_and_now CONSTANT text := concat_ws(' AND ', by_project, format(sees, 'former_project_id'),
        'EXISTS (SELECT FROM records o WHERE o.id = record_id AND o.kind = change_records.kind OFFSET 0)');
    -- OFFSET 0 keeps this a lookup by key; the planner might otherwise hash the whole owning table.
    with_owner CONSTANT text := 'EXISTS (SELECT FROM %I o WHERE o.id = %I OFFSET 0)';
    policy record;
BEGIN
    FOR policy IN SELECT * FROM (VALUES
        ('project_members',  'SELECT', own_membership),
        ('projects',         'ALL',    format('CASE WHEN ' || is_member || ' THEN true END', 'id') || untrashed),
        ('notes',            'ALL',    by_project || untrashed),
        ('tasks',            'ALL',    by_project || untrashed),
        ('routines',         'ALL',    by_project || untrashed),
        ('files',            'ALL',    by_project || untrashed),
        ('search_documents', 'ALL',    by_project),
        ('search_updates',   'SELECT', by_project),
        ('search_updates',   'INSERT', by_project),
        ('search_shelves',   'SELECT', by_project),
        ('search_blocks',    'SELECT', 'shelf_id IN (SELECT id FROM search_shelves)'),
        ('aliases',          'ALL',    format(with_owner, 'notes', 'note_id')),
        ('links',            'ALL',    format(with_owner, 'notes', 'note_id')),
        ('link_pins',        'ALL',    format(with_owner, 'notes', 'note_id')),
        ('pin_log',          'ALL',    format(with_owner, 'notes', 'note_id')),
        ('runs',             'ALL',    format(with_owner, 'routines', 'routine_id') || untrashed),
        ('file_chunks',      'ALL',    format(with_owner, 'files', 'file_id')),
        ('domains',          'SELECT', 'true'),
        ('slugs',            'ALL',    format(with_owner, 'notes', 'note_id')),
        ('slugs',            'SELECT', format(is_member, 'project_id')),
        ('slugs',            'INSERT', format(is_member, 'project_id')),
        ('publications',     'ALL',    format(with_owner, 'notes', 'note_id')),
        ('publication_links', 'ALL',   format(with_owner, 'notes', 'note_id')),
        ('changes',          'INSERT', 'user_id = (SELECT caller_user())'),
        ('changes',          'SELECT', 'EXISTS (SELECT FROM change_records o WHERE o.change_id = changes.id OFFSET 0)'),
        ('change_records',   'INSERT', by_project),
        ('change_records',   'SELECT', then_and_now),
        ('origins',          'ALL',    'EXISTS (SELECT FROM records o WHERE o.id = record_id AND o.kind = origins.kind OFFSET 0)'),
        ('idempotent_writes', 'ALL',   'user_id = (SELECT caller_user())')
    ) AS policies (relation, command, rule) LOOP
        EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY', policy.relation);
        -- One plan serves every workspace, so it is made for the largest and not for the average.
        EXECUTE format('ALTER TABLE %I ALTER workspace_id SET (n_distinct = 1)', policy.relation);
        EXECUTE format('CREATE POLICY %I ON %I FOR %s %s (%s AND %s)', lower(policy.command), policy.relation, policy.command,
            CASE policy.command WHEN 'INSERT' THEN 'WITH CHECK' ELSE 'USING' END, in_workspace, policy.rule);
    END LOOP;
END $$;
-- +goose StatementEnd

-- The only steps of a request that reach past those policies follow.

-- Makes a project that the caller owns; false if the workspace is full. The limit and the slug
-- must take account of projects that the caller cannot see.
-- +goose StatementBegin
CREATE FUNCTION create_project(new_id uuid, stem text, new_name text, new_description text, most integer)
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
    taken text[];
BEGIN
    PERFORM FROM workspaces WHERE id = caller_workspace() FOR NO KEY UPDATE;
    taken := ARRAY(SELECT slug FROM projects WHERE workspace_id = caller_workspace());
    IF (SELECT count(*) FROM projects WHERE workspace_id = caller_workspace() AND deleted_at IS NULL) >= most THEN
        RETURN false;
    END IF;
    INSERT INTO projects (workspace_id, id, slug, name, description)
    SELECT caller_workspace(), new_id, candidate, new_name, new_description
    FROM generate_series(1, cardinality(taken) + 1) n, concat_ws('_', stem, nullif(n, 1)) candidate
    WHERE candidate <> ALL (taken) ORDER BY n LIMIT 1;
    INSERT INTO project_members VALUES (caller_workspace(), new_id, caller_user(), 'owner');
    RETURN true;
END $$;
-- +goose StatementEnd

-- Pins to records the links that name them, in notes up to an id, also those that the caller cannot see. It skips
-- a link that has a target already for whoever sees both that note and the record, and tells the caller nothing.
-- +goose StatementBegin
CREATE FUNCTION adopt_links(adopters uuid[], newest uuid)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
    workspace CONSTANT uuid := caller_workspace();
    known_as  record;
BEGIN
    FOR known_as IN
        SELECT t.id, t.project_id, link_path(workspace, name.parent_id) AS under, name.link_key, name.link_name
        FROM link_targets t, LATERAL (
            SELECT t.parent_id, t.link_key, t.link_name
            UNION ALL
            SELECT NULL, link_key, link_name FROM aliases WHERE workspace_id = workspace AND note_id = t.id
        ) name
        WHERE t.workspace_id = workspace AND t.id = ANY (adopters)
          AND EXISTS (SELECT FROM links WHERE workspace_id = workspace AND link_name = name.link_name AND CASE WHEN note_id <= newest THEN true END OFFSET 0)
    LOOP
        INSERT INTO link_pins (note_id, written, target_id)
        SELECT note_id, written, known_as.id FROM links l
        WHERE workspace_id = workspace AND link_name = known_as.link_name AND CASE WHEN note_id <= newest THEN true END
          AND link_names(link_sought(workspace, note_id, written), known_as.under, known_as.link_key)
          AND NOT EXISTS (
              SELECT FROM link_pins pin,
              LATERAL (SELECT * FROM link_targets WHERE workspace_id = workspace AND id = pin.target_id LIMIT 1) t
              WHERE (pin.workspace_id, pin.note_id, pin.written) = (workspace, l.note_id, l.written) AND NOT t.folder
                AND (t.project_id IS NULL OR t.project_id = known_as.project_id OR t.project_id =
                    (SELECT project_id FROM notes WHERE workspace_id = workspace AND id = l.note_id))
              OFFSET 0)
        FOR KEY SHARE SKIP LOCKED
        ON CONFLICT DO NOTHING;
    END LOOP;
END $$;
-- +goose StatementEnd

-- Whether any link is pinned to a record, or ends in a name. It only
-- lets a call skip resolving links, whose plans are large, and is never shown. It names its schema, as setting search_path is slow.
-- +goose StatementBegin
CREATE FUNCTION is_mentioned(record uuid, sought text)
RETURNS boolean LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
DECLARE
    workspace CONSTANT pg_catalog.uuid := public.caller_workspace();
BEGIN
    PERFORM FROM public.link_pins WHERE workspace_id = workspace AND target_id = record
    UNION ALL SELECT FROM public.links WHERE workspace_id = workspace AND link_name = sought COLLATE "C" LIMIT 1;
    RETURN FOUND;
END $$;
-- +goose StatementEnd

-- Puts the pins that some changes touched as they were before, also in notes that the caller cannot see.
CREATE FUNCTION unwind_pins(undone uuid[])
RETURNS void LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
    WITH first AS (
        SELECT DISTINCT ON (note_id, written, target_id) * FROM pin_log
        WHERE workspace_id = caller_workspace() AND change_id = ANY (undone)
        ORDER BY note_id, written, target_id, at
    ), removed AS (
        DELETE FROM link_pins pin USING first
        WHERE first.added AND NOT pin.inherited AND (pin.workspace_id, pin.note_id, pin.written, pin.target_id)
            = (first.workspace_id, first.note_id, first.written, first.target_id)
    )
    INSERT INTO link_pins
    SELECT workspace_id, note_id, written, target_id, pinned_at, inherited FROM first JOIN links USING (workspace_id, note_id, written)
    WHERE NOT added FOR KEY SHARE OF links SKIP LOCKED
    ON CONFLICT (workspace_id, note_id, written, target_id) DO UPDATE SET pinned_at = excluded.pinned_at $$;

-- Gives the planner figures that take in the transaction's own rows, which autovacuum cannot see.
-- +goose StatementBegin
CREATE FUNCTION analyse_keys() RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
    ANALYZE (SKIP_LOCKED) notes (workspace_id, id, parent_id, link_name), files (workspace_id, id), tasks (workspace_id, id), file_chunks (workspace_id),
        aliases (workspace_id), links (workspace_id, note_id, link_name), link_pins (workspace_id, note_id, target_id),
        search_documents (workspace_id, record_id), origins (workspace_id, key), change_records (workspace_id, record_id);
END $$;
-- +goose StatementEnd

-- Whether a live page serves a file, even a page of a note that the caller cannot see.
CREATE FUNCTION file_is_public(file uuid)
RETURNS boolean LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT EXISTS (
        SELECT FROM publication_links l JOIN live_pages p ON p.workspace_id = l.workspace_id AND p.note_id = l.note_id
        WHERE l.workspace_id = caller_workspace() AND l.target_id = file) $$;

-- Whether somebody sees the records of one project and not those of another, or if asked a narrowed token
-- does. NULL is the workspace at large.
CREATE FUNCTION has_other_readers(one uuid, another uuid, or_tokens boolean)
RETURNS boolean LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT another IS NOT NULL AND EXISTS (
        SELECT user_id FROM workspace_members WHERE workspace_id = caller_workspace() AND one IS NULL
        UNION ALL
        SELECT user_id FROM project_members WHERE workspace_id = caller_workspace() AND project_id = one
        EXCEPT
        SELECT user_id FROM project_members WHERE workspace_id = caller_workspace() AND project_id = another)
    OR or_tokens AND EXISTS (
        SELECT FROM project_members m JOIN tokens t ON t.user_id = m.user_id
        WHERE m.workspace_id = caller_workspace() AND m.project_id = one AND 'read:notes' = ANY (t.scopes)
          AND one = ANY (t.project_ids) AND (another = ANY (t.project_ids)) IS NOT true
          AND t.revoked_at IS NULL AND (t.expires_at IS NULL OR t.expires_at > now())) $$;
