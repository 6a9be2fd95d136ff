package note

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/feature/settings"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/record/link"
	"beryl/internal/record/tree"
	"beryl/internal/rules/moment"
)

// dailyPlace is where one day's note belongs. Its name may hold folders too.
type dailyPlace struct {
	project                *uuid.UUID
	folder, name, template string
}

func dailyPlaceOf(ctx context.Context, call *op.Call, day time.Time) (dailyPlace, error) {
	set, err := settings.Daily(ctx, call)
	return dailyPlace{set.ProjectID, optional.Or("", set.Folder), moment.Format(day, optional.Or("YYYY-MM-DD", set.Format)), optional.Or("", set.Template)}, err
}

// titles are those from the top down to the note.
func (p dailyPlace) titles() (titles []string) {
	for title := range strings.SplitSeq(p.folder+"/"+p.name, "/") {
		if title = strings.TrimSpace(title); title != "" {
			titles = append(titles, title)
		}
	}
	return titles
}

// find returns the notes that have the day's name. Those in the project come first, then those in the folder, then the older.
func (p dailyPlace) find(ctx context.Context, call *op.Call) ([]db.FindNotesRow, error) {
	name, whole := link.PathKey(dailyPlace{name: p.name}.titles()), link.PathKey(p.titles())
	pathKey := func(note db.FindNotesRow) string { return link.PathKey(append(slices.Clip(note.Folders), note.Title)) }
	distance := func(note db.FindNotesRow) (steps int) {
		if !tree.Same(note.ProjectID, p.project) {
			steps += 2
		}
		if pathKey(note) != whole {
			steps++
		}
		return steps
	}
	notes, err := call.DB.FindNotes(ctx, name)
	notes = slices.DeleteFunc(notes, func(note db.FindNotesRow) bool { return note.IsBareImport || !strings.HasSuffix(pathKey(note), name) })
	slices.SortStableFunc(notes, func(a, b db.FindNotesRow) int { return distance(a) - distance(b) })
	return notes, err
}

// FindDaily returns the id of a day's note for a reader, or the nil id.
func FindDaily(ctx context.Context, call *op.Call, day time.Time) (uuid.UUID, error) {
	place, err := dailyPlaceOf(ctx, call, day)
	if err != nil {
		return uuid.Nil, err
	}
	found, err := place.find(ctx, call)
	if len(found) == 0 {
		return uuid.Nil, err
	}
	return found[0].ID, err
}

func (p dailyPlace) create(ctx context.Context, call *op.Call, at time.Time, in model.NotesDailyInput) (made written, err error) {
	titles := p.titles()
	note := db.Note{Title: titles[len(titles)-1], ProjectID: p.project}
	if p.template != "" {
		if note.Body, err = fromTemplate(ctx, call, p.template, note.Title, at); fault.Is(err, model.ErrorCodeNotFound) {
			made.notices, err = []string{"The template for daily notes was not found, so this one starts empty."}, nil
		}
	}
	if err == nil && in.Append != nil {
		note.Body, err = appendToDaily(note.Body, in)
	}
	if err == nil {
		note.ParentID, err = p.makeFolders(ctx, call, titles[:len(titles)-1])
	}
	if made.showsBody = in.Append == nil; err == nil {
		made.after, err = record.Notes.Create(ctx, call, note)
	}
	return made, err
}

// makeFolders returns the note at a path, or nil for the top, and makes those that are missing on the way.
func (p dailyPlace) makeFolders(ctx context.Context, call *op.Call, titles []string) (parent *uuid.UUID, err error) {
	for i, title := range titles {
		there, err := link.NotesAt(ctx, call, strings.Join(titles[:i+1], "/"))
		if err != nil {
			return nil, err
		}
		if at := slices.IndexFunc(there, func(note db.FindNotesRow) bool { return tree.Same(note.ProjectID, p.project) }); at >= 0 {
			parent = &there[at].ID
			continue
		}
		folder, err := record.Notes.Create(ctx, call, db.Note{Title: title, ParentID: parent, ProjectID: p.project, WasFolder: true})
		if parent = &folder.ID; err != nil {
			return nil, err
		}
	}
	return parent, nil
}
