-- name: CreateTask :exec
INSERT INTO tasks (id, project_id, parent_id, page_id, title, notes, tags, text_tags, priority,
                   due_on, scheduled_on, scheduled_at, duration_minutes, repeat, previous_id, completed_at, created_at, updated_at, line, reminders, reminds)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21);

-- name: GetTask :one
SELECT * FROM tasks WHERE id = $1;

-- name: GetTasks :many
SELECT t.* FROM unnest(@ids::uuid[]) WITH ORDINALITY AS asked (id, n) JOIN tasks t ON t.id = asked.id ORDER BY asked.n;

-- name: LockTasks :many
SELECT * FROM tasks WHERE id = ANY (@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: UpdateTask :exec
UPDATE tasks
SET project_id = $2, parent_id = $3, page_id = $4, title = $5, notes = $6, tags = $7, text_tags = $8,
    priority = $9, due_on = $10, scheduled_on = $11, scheduled_at = $12, duration_minutes = $13,
    completed_at = $14, repeat = $15, version = $16, updated_at = $17, deleted_at = $18, reminders = $19, reminds = $20
WHERE id = $1;

-- name: ListTasks :many
-- A span of days comes both as days and as the instants at which they start in the user's zone.
-- place falls along the list, so for the soonest first it is the schedule mirrored in time. Of two with one place the older comes first, as in their note.
WITH passing AS NOT MATERIALIZED (
  SELECT id, created_at, completed_at, priority, due_on, coalesce(scheduled_at, scheduled_on::timestamp AT TIME ZONE 'UTC' - make_interval(secs => sqlc.arg(zone_offset)::integer)) AS starts_at FROM tasks
  WHERE CASE WHEN (parent_id IS NULL OR NOT @top_level::boolean)
    AND (parent_id = sqlc.narg(parent_id) OR sqlc.narg(parent_id) IS NULL)
    AND (project_id = sqlc.narg(project_id) OR sqlc.narg(project_id) IS NULL)
    AND (status = sqlc.narg(status) OR sqlc.narg(status) IS NULL) AND (completed_at IS NULL OR NOT @only_open::boolean)
    AND (priority = sqlc.narg(priority) OR sqlc.narg(priority) IS NULL) AND (page_id = sqlc.narg(page_id) OR sqlc.narg(page_id) IS NULL)
    AND (sqlc.narg(ids)::uuid[] IS NULL OR id IN (SELECT unnest(sqlc.narg(ids)::uuid[])))
    AND (completed_at >= sqlc.narg(completed_since) OR sqlc.narg(completed_since) IS NULL)
    AND (sqlc.narg(day)::date IS NULL OR scheduled_on <= sqlc.narg(day) AND task_last_day(tasks) >= sqlc.narg(day)
         OR task_end(tasks) > @day_start::timestamptz AND scheduled_at < @day_end::timestamptz)
    AND (sqlc.narg(first_day)::date IS NULL OR due_on BETWEEN sqlc.narg(first_day) AND sqlc.narg(last_day)::date
         OR task_last_day(tasks) >= sqlc.narg(first_day) AND scheduled_on <= sqlc.narg(last_day)::date
         OR task_end(tasks) > @span_start::timestamptz AND scheduled_at < @span_end::timestamptz)
    AND (sqlc.narg(today)::date IS NULL OR is_overdue(tasks, sqlc.narg(today)::date, @today_start::timestamptz))
  THEN true END
), placed AS NOT MATERIALIZED (
  SELECT id, CASE sqlc.arg(sort)::text WHEN 'completed' THEN coalesce(completed_at, 'epoch')
      WHEN 'due' THEN to_timestamp(greatest(0, 1e11 - extract(epoch FROM due_on)))
      WHEN 'priority' THEN to_timestamp(priority * 5e10 + least(4e10, greatest(0, 3e10 - least(extract(epoch FROM starts_at), extract(epoch FROM due_on)))))
      ELSE to_timestamp(greatest(0, 1e11 - extract(epoch FROM starts_at))) END AS place
  FROM passing WHERE sqlc.arg(sort)::text <> 'created'
)
(SELECT id, created_at AS place, (SELECT count(*) FROM passing)::integer AS total FROM passing
 WHERE sqlc.arg(sort)::text = 'created' AND (created_at, id) < (@before_time::timestamptz, @before_id::uuid)
 ORDER BY created_at DESC, id DESC LIMIT @row_limit::integer)
UNION ALL
(SELECT id, place, (SELECT count(*) FROM passing)::integer FROM placed
 WHERE place < @before_time::timestamptz OR place = @before_time::timestamptz AND id > @before_id::uuid ORDER BY place DESC, id LIMIT @row_limit::integer);

-- name: HasTasks :one
SELECT EXISTS (SELECT FROM tasks WHERE page_id = @page_id::uuid);

-- name: ListTaskTitles :many
SELECT id, title FROM tasks WHERE id = ANY (@ids::uuid[]);

-- name: ListAgendaTasks :many
-- The open tasks that bear on a day, outside archived projects. Each part of the day is limited apart.
WITH open AS MATERIALIZED (
    SELECT t.id, t.priority, t.due_on, t.scheduled_at, t.created_at, least(t.due_on, t.scheduled_on, t.scheduled_at::date) AS first_day,
           is_overdue(t, @day::date, @day_start::timestamptz) AS overdue, t.due_on = @day::date AS due,
           t.scheduled_on <= @day::date AND task_last_day(t) >= @day::date OR t.scheduled_at < @day_end::timestamptz AND task_end(t) > @day_start::timestamptz AS scheduled
    FROM tasks t
    WHERE t.status IN ('inbox', 'planned')
      AND (t.project_id IS NULL OR t.project_id IN (SELECT p.id FROM projects p WHERE p.status <> 'archived'))
), placed AS (
    SELECT 'overdue' AS part, id, count(*) OVER () AS total, row_number() OVER (ORDER BY priority DESC, first_day, created_at, id) AS place FROM open WHERE overdue
    UNION ALL
    SELECT 'due', id, count(*) OVER (), row_number() OVER (ORDER BY priority DESC, created_at, id) FROM open WHERE due
    UNION ALL
    SELECT 'scheduled', id, count(*) OVER (), row_number() OVER (ORDER BY scheduled_at NULLS LAST, priority DESC, created_at, id) FROM open WHERE scheduled
)
SELECT placed.part::text AS part, placed.total::integer AS total, placed.place::integer AS place, sqlc.embed(tasks)
FROM placed JOIN tasks ON tasks.id = placed.id WHERE placed.place <= @most::integer ORDER BY placed.place;

-- name: ListCalendarTasks :many
SELECT * FROM tasks t
WHERE (t.scheduled_on IS NOT NULL OR t.scheduled_at IS NOT NULL OR t.due_on IS NOT NULL AND @with_deadlines::boolean) AND (t.completed_at IS NULL OR t.completed_at >= @completed_since::timestamptz)
  AND (t.project_id IS NULL OR t.project_id IN (SELECT p.id FROM projects p WHERE p.status <> 'archived'))
ORDER BY t.completed_at DESC NULLS FIRST, t.created_at DESC, t.id DESC LIMIT @row_limit::integer;

-- name: ListRepeatingTasks :many
-- The open ones that stand for their series, outside archived projects.
SELECT * FROM tasks t
WHERE t.status IN ('inbox', 'planned') AND t.repeat IS NOT NULL AND NOT EXISTS (SELECT FROM tasks n WHERE n.previous_id = t.id OFFSET 0)
  AND (t.project_id IS NULL OR t.project_id IN (SELECT p.id FROM projects p WHERE p.status <> 'archived'))
ORDER BY t.created_at, t.id;

-- name: ListNextTasks :many
SELECT * FROM tasks WHERE previous_id = ANY (@ids::uuid[]) ORDER BY created_at, id;

-- name: ListSubtasks :many
-- Everything below these tasks, at any depth.
WITH RECURSIVE below AS (
    SELECT t.id FROM tasks t WHERE t.parent_id = ANY (@ids::uuid[])
    UNION ALL
    SELECT t.id FROM below JOIN tasks t ON t.parent_id = below.id
)
SELECT * FROM tasks WHERE tasks.id = ANY (ARRAY(SELECT below.id FROM below)) ORDER BY created_at, tasks.id;

-- name: VisibleNotes :many
SELECT id FROM notes WHERE id = ANY (@ids::uuid[]);
