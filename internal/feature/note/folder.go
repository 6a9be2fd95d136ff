package note

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/record/link"
	"beryl/internal/record/tree"
)

func titlesIn(path string) (titles []string) {
	for title := range strings.SplitSeq(path, "/") {
		if title = strings.TrimSpace(title); title != "" {
			titles = append(titles, title)
		}
	}
	return titles
}

// makeFolders returns the note at a path, or nil for the top, and makes those that are missing on the way.
func makeFolders(ctx context.Context, call *op.Call, project *uuid.UUID, titles []string) (parent *uuid.UUID, err error) {
	for i, title := range titles {
		there, err := link.NotesAt(ctx, call, strings.Join(titles[:i+1], "/"))
		if err != nil {
			return nil, err
		}
		if at := slices.IndexFunc(there, func(note db.FindNotesRow) bool { return tree.Same(note.ProjectID, project) }); at >= 0 {
			parent = &there[at].ID
			continue
		}
		folder, err := record.Notes.Create(ctx, call, db.Note{Title: title, ParentID: parent, ProjectID: project, WasFolder: true})
		if parent = &folder.ID; err != nil {
			return nil, err
		}
	}
	return parent, nil
}
