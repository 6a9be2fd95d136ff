package record

import (
	"cmp"
	"context"
	"fmt"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/postgres"
	"beryl/internal/record/link"
)

// Rebuild works out again, in the workspaces that a migration has named, all that is derived from records'
// texts and places. A link keeps the targets that it has. announce is called if there is any such workspace.
func Rebuild(ctx context.Context, database *postgres.Database, announce func()) error {
	workspaces, err := db.New(database).ListRebuilds(ctx)
	if len(workspaces) > 0 {
		announce()
	}
	for _, workspace := range workspaces {
		err = cmp.Or(err, database.Transact(ctx, postgres.Write, func(tx *postgres.Pipeline) error { return rebuild(ctx, db.New(tx), workspace) }))
	}
	if err != nil {
		return fmt.Errorf("work out notes' links and paths: %w", err)
	}
	return nil
}

func rebuildTasks(ctx context.Context, queries *db.Queries, workspace uuid.UUID) error {
	tasks, err := queries.ListTasksWithHash(ctx, workspace)
	for _, task := range tasks {
		_ = deriveTask(nil, &task) // one with too many tags keeps those that it had
		err = cmp.Or(err, queries.RebuildTask(ctx, workspace, task.ID, task.TextTags))
	}
	return err
}

func rebuild(ctx context.Context, queries *db.Queries, workspace uuid.UUID) error {
	const atOnce = 40 // each may be 5 MiB
	if taken, err := queries.TakeRebuild(ctx, workspace); err != nil || len(taken) == 0 {
		return err
	}
	if err := cmp.Or(queries.FollowKeys(ctx), queries.RebuildFolders(ctx, workspace), rebuildTasks(ctx, queries, workspace)); err != nil {
		return err
	}
	var before, after []*link.Node
	for last := uuid.Nil; ; {
		notes, err := queries.ListNotesAfter(ctx, workspace, last, atOnce)
		if err != nil {
			return err
		} else if len(notes) == 0 {
			return link.Rebind(ctx, queries, workspace, before, after)
		}
		for _, note := range notes {
			last, before = note.ID, append(before, Notes.Of(&note).node())
			_ = deriveNote(nil, &note) // it was within the limits when it was written
			after = append(after, Notes.Of(&note).node())
			err = cmp.Or(err, queries.RebuildNote(ctx, db.RebuildNoteParams{
				WorkspaceID: workspace, ID: note.ID, LinkKey: note.LinkKey, TextTags: note.TextTags, Links: note.Links, Aliases: note.Aliases, AliasKeys: link.Keys(note.Aliases),
				Embeds: note.Embeds, Properties: string(note.Properties),
			}))
		}
		if err != nil {
			return err
		}
	}
}
