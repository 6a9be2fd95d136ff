-- +goose Up

-- From here on a migration holds only tables and data. Functions, views and policies are in ../definitions.

-- +goose StatementBegin
DO $$
DECLARE
    policy record;
BEGIN
    FOR policy IN SELECT * FROM pg_policies WHERE schemaname = 'public' AND tablename IN (
        'project_members', 'projects', 'notes', 'tasks', 'routines', 'files', 'search_documents', 'search_updates', 'search_shelves', 'search_blocks',
        'aliases', 'links', 'link_pins', 'pin_log', 'runs', 'file_chunks', 'domains', 'slugs', 'publications', 'publication_links',
        'changes', 'change_records', 'origins', 'idempotent_writes')
    LOOP
        EXECUTE format('DROP POLICY %I ON %I', policy.policyname, policy.tablename);
    END LOOP;
END $$;
-- +goose StatementEnd

DROP TRIGGER log ON link_pins;
ALTER TABLE pin_log ALTER change_id DROP DEFAULT;
DROP VIEW memberships, nodes, resolved_links, link_targets, search_sources, live_pages, records;

-- caller_workspace and caller_user stay, as the defaults of columns.
DROP FUNCTION caller_narrowing(), caller_is_narrowed(), caller_change(), caller_sees_trash(), caller_projects(),
    task_end(tasks), is_overdue(tasks, date, timestamptz), with_short_edits(jsonb, integer), standing_version(uuid, record_kind, integer),
    log_pin(), link_path(uuid, uuid), link_sought(uuid, uuid, text), link_names(text, text, text), named_target(uuid, text),
    named_target_on_demand(uuid, text), adopt_links(uuid[], uuid), is_mentioned(uuid, text), unwind_pins(uuid[]),
    create_project(uuid, text, text, text, integer), analyse_keys(), file_is_public(uuid), has_other_readers(uuid, uuid, boolean);
