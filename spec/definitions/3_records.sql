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

-- What there is to search.
CREATE VIEW search_sources WITH (security_invoker = true) AS
SELECT workspace_id, 'note'::record_kind AS kind, id, project_id, title, body AS text, tags, text_tags, aliases FROM notes WHERE deleted_at IS NULL
UNION ALL
SELECT workspace_id, 'task'::record_kind, id, project_id, title, notes, tags, text_tags, '{}'::text[] FROM tasks WHERE deleted_at IS NULL
UNION ALL
SELECT workspace_id, 'project'::record_kind, id, id, name, description, '{}'::text[], '{}'::text[], '{}'::text[] FROM projects WHERE deleted_at IS NULL
UNION ALL
SELECT workspace_id, 'routine'::record_kind, id, project_id, title,
       array_to_string(ARRAY(SELECT jsonb_array_elements(steps) ->> 'title'), E'\n'), '{}'::text[], '{}'::text[], '{}'::text[]
FROM routines WHERE deleted_at IS NULL;

-- When a task that has a time is over. One with no duration counts as a minute.
CREATE FUNCTION task_end(task tasks) RETURNS timestamptz LANGUAGE sql STABLE
    AS $$ SELECT task.scheduled_at + make_interval(mins => greatest(task.duration_minutes, 1)) $$;

-- The last day of an all-day task.
CREATE FUNCTION task_last_day(task tasks) RETURNS date LANGUAGE sql IMMUTABLE
    AS $$ SELECT task.scheduled_on + (greatest(task.duration_minutes, 1) - 1) / 1440 $$;

-- Whether a task is open and was due or scheduled before a day, which starts at an instant.
CREATE FUNCTION is_overdue(task tasks, day date, day_start timestamptz) RETURNS boolean LANGUAGE sql STABLE
    AS $$ SELECT task.completed_at IS NULL AND (task.due_on < day OR task_last_day(task) < day OR task_end(task) <= day_start) $$;

-- Gives the planner figures that take in the transaction's own rows, which autovacuum cannot see.
CREATE FUNCTION analyse_keys() RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
    ANALYZE (SKIP_LOCKED) notes (workspace_id, id, parent_id, link_name), files (workspace_id, id), tasks (workspace_id, id), file_chunks (workspace_id),
        aliases (workspace_id), search_documents (workspace_id, record_id), origins (workspace_id, key), change_records (workspace_id, record_id);
END $$;
