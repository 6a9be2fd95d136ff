-- +goose Up

-- Work for any one process to do at a time. A process that takes a job holds its lease, and puts run_at off while it works.
CREATE TABLE jobs (
    kind     text NOT NULL,
    key      text NOT NULL,
    user_id  uuid REFERENCES users ON DELETE CASCADE,
    args     jsonb NOT NULL DEFAULT '{}',
    run_at   timestamptz NOT NULL,
    -- What the job has dealt with ends here.
    since    timestamptz NOT NULL DEFAULT now(),
    attempts integer NOT NULL DEFAULT 0,
    lease    uuid,
    PRIMARY KEY (kind, key)
);
CREATE INDEX ON jobs (run_at);

-- reminds is the user who last gave the task its time or its reminders.
ALTER TABLE tasks ADD reminders text[] NOT NULL DEFAULT '{}', ADD reminds uuid REFERENCES users ON DELETE SET NULL;
UPDATE tasks t SET reminds = (
    SELECT c.user_id FROM change_records r JOIN changes c ON (c.workspace_id, c.id) = (r.workspace_id, r.change_id)
    WHERE (r.workspace_id, r.record_id, r.kind) = (t.workspace_id, t.id, 'task') AND r.fields::jsonb ? 'scheduled_at' ORDER BY r.version DESC LIMIT 1)
WHERE t.completed_at IS NULL AND t.scheduled_at IS NOT NULL;
INSERT INTO jobs (kind, key, user_id, args, run_at)
SELECT 'remind', id, reminds, jsonb_build_object('workspace', workspace_id, 'id', id), scheduled_at - interval '10 minutes'
FROM tasks WHERE reminds IS NOT NULL AND scheduled_at > now();

-- A lead time for timed tasks and a time of day for the summary. Either is empty for none.
ALTER TABLE users ADD usual_reminder text NOT NULL DEFAULT '10m', ADD summary_at text NOT NULL DEFAULT '';

-- Where a user's reminders go. A browser's has its keys, and ends with its login.
CREATE TABLE channels (
    id       uuid PRIMARY KEY,
    user_id  uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    login_id uuid REFERENCES tokens ON DELETE CASCADE,
    name     text NOT NULL,
    address  text NOT NULL,
    p256dh   text NOT NULL,
    auth     text NOT NULL,
    -- The last delivery, and why it failed if it did.
    tried_at timestamptz,
    failure  text NOT NULL DEFAULT '',
    UNIQUE (user_id, address)
);

-- The server's key for Web Push, which the first browser to ask for it has made.
ALTER TABLE served ADD push_public text NOT NULL DEFAULT '', ADD push_private text NOT NULL DEFAULT '';

-- True of a calendar feed that has deadlines and coming repeats. Those that are here already do not.
ALTER TABLE tokens ADD shows_all boolean NOT NULL DEFAULT false;
ALTER TABLE tokens ALTER shows_all SET DEFAULT true;
