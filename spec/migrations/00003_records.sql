-- +goose Up

-- workspace_id leads every key, so no row can point into another workspace. It defaults to the
-- caller's and row-level security filters on it, so the queries need not mention it. The same goes
-- for deleted_at, which puts a record in the trash.

CREATE DOMAIN record_kind AS text;

CREATE TABLE notes (
    workspace_id uuid NOT NULL DEFAULT caller_workspace() REFERENCES workspaces,
    id           uuid NOT NULL,
    project_id   uuid,
    parent_id    uuid,
    title        text NOT NULL,
    body         text NOT NULL,
    tags         text[] NOT NULL,
    text_tags    text[] NOT NULL,
    -- link_key is the title as links match it; link_name is what follows its last slash.
    link_key     text NOT NULL,
    link_name    text COLLATE "C" NOT NULL GENERATED ALWAYS AS (split_part(link_key, '/', -1)) STORED,
    -- It was imported as a folder, and is only that while it has no body.
    was_folder   boolean NOT NULL DEFAULT false,
    version      integer NOT NULL DEFAULT 1,
    created_at   timestamptz NOT NULL DEFAULT now(),
    updated_at   timestamptz NOT NULL DEFAULT now(),
    deleted_at   timestamptz,
    PRIMARY KEY (workspace_id, id),
    FOREIGN KEY (workspace_id, project_id) REFERENCES projects,
    FOREIGN KEY (workspace_id, parent_id) REFERENCES notes ON DELETE SET NULL (parent_id)
);
CREATE INDEX ON notes (workspace_id, deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX ON notes (workspace_id, created_at, id);
CREATE INDEX ON notes (workspace_id, updated_at, id);
CREATE INDEX ON notes (workspace_id, project_id) WHERE project_id IS NOT NULL;
CREATE INDEX ON notes (workspace_id, parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX ON notes (workspace_id, link_name, id);

CREATE TABLE tasks (
    workspace_id     uuid NOT NULL DEFAULT caller_workspace() REFERENCES workspaces,
    id               uuid NOT NULL,
    project_id       uuid,
    parent_id        uuid,
    page_id          uuid,
    title            text NOT NULL,
    notes            text NOT NULL,
    tags             text[] NOT NULL,
    text_tags        text[] NOT NULL,
    priority         integer NOT NULL,
    due_on           date,
    -- An all-day task has a day and no instant, so it falls on that day in every zone.
    scheduled_on     date,
    scheduled_at     timestamptz,
    duration_minutes integer,
    completed_at     timestamptz,
    -- internal/repeat defines the form. previous_id is the occurrence whose completion made this one.
    repeat           jsonb,
    previous_id      uuid,
    status           text NOT NULL GENERATED ALWAYS AS (CASE
        WHEN completed_at IS NOT NULL THEN 'done'
        WHEN scheduled_on IS NOT NULL OR scheduled_at IS NOT NULL THEN 'planned'
        ELSE 'inbox' END) STORED,
    version          integer NOT NULL DEFAULT 1,
    created_at       timestamptz NOT NULL DEFAULT now(),
    updated_at       timestamptz NOT NULL DEFAULT now(),
    deleted_at       timestamptz,
    PRIMARY KEY (workspace_id, id),
    FOREIGN KEY (workspace_id, project_id) REFERENCES projects,
    FOREIGN KEY (workspace_id, parent_id) REFERENCES tasks ON DELETE SET NULL (parent_id),
    FOREIGN KEY (workspace_id, page_id) REFERENCES notes ON DELETE SET NULL (page_id),
    CHECK (scheduled_on IS NULL OR scheduled_at IS NULL)
);
CREATE INDEX ON tasks (workspace_id, deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX ON tasks (workspace_id, created_at, id);
CREATE INDEX ON tasks (workspace_id, status);
CREATE INDEX ON tasks (workspace_id, page_id) WHERE page_id IS NOT NULL;
CREATE INDEX ON tasks (workspace_id, previous_id) WHERE previous_id IS NOT NULL;
CREATE INDEX ON tasks (workspace_id, parent_id) WHERE parent_id IS NOT NULL;

-- When a task that has a time is over. One with no duration counts as a minute.
CREATE FUNCTION task_end(task tasks) RETURNS timestamptz LANGUAGE sql STABLE
    AS $$ SELECT task.scheduled_at + make_interval(mins => greatest(task.duration_minutes, 1)) $$;

-- Whether a task is open and was due or scheduled before a day, which starts at an instant.
CREATE FUNCTION is_overdue(task tasks, day date, day_start timestamptz) RETURNS boolean LANGUAGE sql STABLE
    AS $$ SELECT task.completed_at IS NULL AND (task.due_on < day OR task.scheduled_on < day OR task_end(task) <= day_start) $$;

-- The records that nest.
CREATE VIEW nodes WITH (security_invoker = true) AS
SELECT 'note'::record_kind AS kind, id, parent_id, project_id, title FROM notes
UNION ALL
SELECT 'task'::record_kind, id, parent_id, project_id, title FROM tasks;

CREATE TABLE routines (
    workspace_id uuid NOT NULL DEFAULT caller_workspace() REFERENCES workspaces,
    id           uuid NOT NULL,
    project_id   uuid,
    title        text NOT NULL,
    steps        jsonb NOT NULL,
    version      integer NOT NULL DEFAULT 1,
    created_at   timestamptz NOT NULL DEFAULT now(),
    updated_at   timestamptz NOT NULL DEFAULT now(),
    deleted_at   timestamptz,
    PRIMARY KEY (workspace_id, id),
    FOREIGN KEY (workspace_id, project_id) REFERENCES projects
);
CREATE INDEX ON routines (workspace_id, created_at, id);

CREATE TABLE runs (
    workspace_id uuid NOT NULL DEFAULT caller_workspace(),
    id           uuid NOT NULL,
    routine_id   uuid NOT NULL,
    steps        jsonb NOT NULL,
    -- How and when each step so far ended.
    outcomes     jsonb NOT NULL,
    started_at   timestamptz NOT NULL,
    finish_by    timestamptz,
    ended_at     timestamptz,
    -- When it ends by itself unless it is advanced, so that nothing has to sweep.
    expires_at   timestamptz NOT NULL,
    version      integer NOT NULL DEFAULT 1,
    deleted_at   timestamptz,
    PRIMARY KEY (workspace_id, id),
    FOREIGN KEY (workspace_id, routine_id) REFERENCES routines ON DELETE CASCADE
);
CREATE INDEX ON runs (workspace_id, routine_id, expires_at);

CREATE TABLE files (
    workspace_id uuid NOT NULL DEFAULT caller_workspace() REFERENCES workspaces,
    id           uuid NOT NULL,
    project_id   uuid,
    parent_id    uuid,
    name         text NOT NULL,
    content_type text NOT NULL,
    size         integer NOT NULL,
    sha256       bytea NOT NULL,
    link_key     text COLLATE "C" NOT NULL,
    version      integer NOT NULL DEFAULT 1,
    created_at   timestamptz NOT NULL DEFAULT now(),
    updated_at   timestamptz NOT NULL DEFAULT now(),
    deleted_at   timestamptz,
    PRIMARY KEY (workspace_id, id),
    FOREIGN KEY (workspace_id, project_id) REFERENCES projects,
    FOREIGN KEY (workspace_id, parent_id) REFERENCES notes ON DELETE SET NULL (parent_id)
);
CREATE INDEX ON files (workspace_id, deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX ON files (workspace_id, created_at, id);
CREATE INDEX ON files (workspace_id, project_id) WHERE project_id IS NOT NULL;
CREATE INDEX ON files (workspace_id, parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX ON files (workspace_id, link_key);

-- Content is cut into chunks so that no file is ever whole in memory.
CREATE TABLE file_chunks (
    workspace_id uuid NOT NULL DEFAULT caller_workspace(),
    file_id      uuid NOT NULL,
    start        integer NOT NULL,
    content      bytea NOT NULL,
    PRIMARY KEY (workspace_id, file_id, start),
    FOREIGN KEY (workspace_id, file_id) REFERENCES files ON DELETE CASCADE
);
-- Most uploads are compressed already.
ALTER TABLE file_chunks ALTER content SET STORAGE EXTERNAL;
