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
func (p dailyPlace) titles() []string { return titlesIn(p.folder + "/" + p.name) }

// find returns the notes that have the day's name, in the folder if one is set. Those in the project come first, then those at the top, then the older.
func (p dailyPlace) find(ctx context.Context, call *op.Call) ([]db.FindNotesRow, error) {
	name, whole := link.PathKey(titlesIn(p.name)), link.PathKey(p.titles())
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
	notes = slices.DeleteFunc(notes, func(note db.FindNotesRow) bool {
		return note.IsBareImport || !strings.HasSuffix(pathKey(note), name) || p.folder != "" && pathKey(note) != whole
	})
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
		note.ParentID, err = makeFolders(ctx, call, p.project, titles[:len(titles)-1])
	}
	if made.showsBody = in.Append == nil || p.template != ""; err == nil {
		made.after, err = record.Notes.Create(ctx, call, note)
	}
	return made, err
}
