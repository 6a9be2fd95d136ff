-- +goose Up

-- A #tag in a task's title is one of its tags, so such tasks' tags and their search terms are worked out again.
INSERT INTO rebuilds SELECT DISTINCT workspace_id FROM tasks WHERE strpos(title, '#') > 0 ON CONFLICT DO NOTHING;
UPDATE search_analyser SET fingerprint = '' WHERE EXISTS (SELECT FROM tasks WHERE strpos(title, '#') > 0);
