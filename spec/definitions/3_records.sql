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

-- The records that nest.
CREATE VIEW nodes WITH (security_invoker = true) AS
SELECT 'note'::record_kind AS kind, id, parent_id, project_id, title FROM notes
UNION ALL
SELECT 'task'::record_kind, id, parent_id, project_id, title FROM tasks;

-- The titles from the top down to a file's parent. It is a function so that a plan which meets no file does not set it up.
CREATE FUNCTION folders_of(workspace uuid, parent uuid) RETURNS text[] LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce((SELECT folders || title FROM notes WHERE workspace_id = workspace AND id = parent), '{}');
END $$;

-- What there is to search.
CREATE VIEW search_sources WITH (security_invoker = true) AS
SELECT workspace_id, 'note'::record_kind AS kind, id, project_id, title, body AS text, tags, text_tags, aliases, folders, properties
FROM notes WHERE deleted_at IS NULL
UNION ALL
SELECT workspace_id, 'task'::record_kind, id, project_id, title, notes, tags, text_tags, '{}'::text[], '{}'::text[], '{}'::json FROM tasks WHERE deleted_at IS NULL
UNION ALL
SELECT workspace_id, 'project'::record_kind, id, id, name, description, '{}'::text[], '{}'::text[], '{}'::text[], '{}'::text[], '{}'::json
FROM projects WHERE deleted_at IS NULL
UNION ALL
SELECT workspace_id, 'routine'::record_kind, id, project_id, title,
       array_to_string(ARRAY(SELECT jsonb_array_elements(steps) ->> 'title'), E'\n'), '{}'::text[], '{}'::text[], '{}'::text[], '{}'::text[], '{}'::json
FROM routines WHERE deleted_at IS NULL
UNION ALL
SELECT f.workspace_id, 'file'::record_kind, f.id, f.project_id, f.name,
       coalesce((SELECT t.text FROM file_texts t WHERE t.workspace_id = f.workspace_id AND t.file_id = f.id), ''), '{}'::text[], '{}'::text[], '{}'::text[],
       folders_of(f.workspace_id, f.parent_id), '{}'::json
FROM files f WHERE f.deleted_at IS NULL;

-- What a query over properties can find: files, and the notes that are not mere folders.
CREATE VIEW query_rows WITH (security_invoker = true) AS
SELECT true AS is_note, n.id, n.project_id, n.parent_id, n.title, n.folders, octet_length(n.body)::integer AS size, n.properties,
       (n.tags || n.text_tags)::text[] AS tags, n.links, n.embeds, n.created_at, n.updated_at
FROM notes n
WHERE CASE WHEN octet_length(n.body) > 0 THEN true ELSE NOT (n.was_folder OR EXISTS (SELECT FROM notes child WHERE child.parent_id = n.id OFFSET 0)) END
UNION ALL
SELECT false, f.id, f.project_id, f.parent_id, f.name, folders_of(f.workspace_id, f.parent_id), f.size, '{}'::json,
       '{}'::text[], '{}'::text[], '{}'::text[], f.created_at, f.updated_at
FROM files f;

-- When a task that has a time is over. One with no duration counts as a minute.
CREATE FUNCTION task_end(task tasks) RETURNS timestamptz LANGUAGE sql STABLE
    AS $$ SELECT task.scheduled_at + make_interval(mins => greatest(task.duration_minutes, 1)) $$;

-- The last day of an all-day task.
CREATE FUNCTION task_last_day(task tasks) RETURNS date LANGUAGE sql IMMUTABLE
    AS $$ SELECT task.scheduled_on + (greatest(task.duration_minutes, 1) - 1) / 1440 $$;

-- Whether a task is open and was due or scheduled before a day, which starts at an instant.
CREATE FUNCTION is_overdue(task tasks, day date, day_start timestamptz) RETURNS boolean LANGUAGE sql STABLE
    AS $$ SELECT task.completed_at IS NULL AND (task.due_on < day OR task_last_day(task) < day OR task_end(task) <= day_start) $$;

-- Gives the planner figures for each table that the transaction has grown several times over. Autovacuum cannot see those rows.
CREATE FUNCTION analyse_keys() RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
    grown record;
BEGIN
    FOR grown IN SELECT keyed.* FROM (VALUES
        ('notes', 'id, parent_id, link_name'), ('tasks', 'id, parent_id'), ('files', 'id'), ('file_chunks', 'file_id'), ('aliases', 'note_id'),
        ('search_documents', 'record_id'), ('origins', 'key'), ('change_records', 'record_id')
    ) AS keyed (relation, keys) JOIN pg_class c ON c.oid = keyed.relation::regclass
    WHERE pg_stat_get_xact_tuples_inserted(c.oid) > 7 * greatest(c.reltuples, 0) LOOP
        EXECUTE format('ANALYZE (SKIP_LOCKED) %I (workspace_id, %s)', grown.relation, grown.keys);
    END LOOP;
END $$;
