-- Who sees what, declared once. A request runs as a role that may touch only the tables that have
-- a policy here, so a table that is left out is closed, not open.

DO $$
DECLARE
    -- The sub-select hides the workspace from the planner. It would otherwise expect one row of a workspace that
    -- its statistics lack, take any index for as good as the key, and keep that plan for the largest workspace too.
    in_workspace CONSTANT text := 'workspace_id = (SELECT caller_workspace())';
    -- A sub-select is worked out once for a statement, not once for a row. But each is set up for every
    -- run of the statement, which costs more than most lookups, so they are few and small.
    own_membership CONSTANT text := 'user_id = (SELECT caller_user()) AND
        (NOT caller_is_narrowed() OR project_id = ANY ((SELECT caller_narrowing())::uuid[]))';
    is_member CONSTANT text := '%1$I = ANY ((SELECT caller_projects())::uuid[])';
    sees CONSTANT text := 'CASE WHEN %1$I IS NULL THEN NOT caller_is_narrowed() ELSE ' || is_member || ' END';
    by_project CONSTANT text := format(sees, 'project_id');
    untrashed CONSTANT text := ' AND CASE WHEN deleted_at IS NULL THEN true ELSE caller_sees_trash() END';
    -- A move can edit too, and then holds both the old audience's text and the new one's.
    then_and_now CONSTANT text := concat_ws(' AND ', by_project, format(sees, 'former_project_id'),
        'EXISTS (SELECT FROM records o WHERE o.id = record_id AND o.kind = change_records.kind OFFSET 0)');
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
        ('links',            'SELECT', by_project),
        ('runs',             'ALL',    format(with_owner, 'routines', 'routine_id') || untrashed),
        ('file_chunks',      'ALL',    format(with_owner, 'files', 'file_id')),
        ('file_texts',       'SELECT', format(with_owner, 'files', 'file_id')),
        ('daily_settings',   'SELECT', by_project),
        ('checkbox_settings', 'SELECT', 'true'),
        ('note_tasks',       'ALL',    format(with_owner, 'notes', 'note_id')),
        ('standing_notes',   'SELECT', 'user_id = caller_user()'),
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
        ('feed',             'ALL',    by_project),
        ('sightings',        'ALL',    'user_id = caller_user()'),
        ('idempotent_writes', 'ALL',   'user_id = (SELECT caller_user())')
    ) AS policies (relation, command, rule) LOOP
        EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY', policy.relation);
        -- One plan serves every workspace, so it is made for the largest and not for the average.
        EXECUTE format('ALTER TABLE %I ALTER workspace_id SET (n_distinct = 1)', policy.relation);
        EXECUTE format('CREATE POLICY %I ON %I FOR %s %s (%s AND %s)', lower(policy.command), policy.relation, policy.command,
            CASE policy.command WHEN 'INSERT' THEN 'WITH CHECK' ELSE 'USING' END, in_workspace, policy.rule);
    END LOOP;
END $$;
