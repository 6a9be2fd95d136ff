package note

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/rules/markdown"
)

const mostSuggestions = 20

var likeSpelling = strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`)

// Suggest completes a name. One with a # in it may be a title, as in C#, or may ask for a note's headings.
func Suggest(ctx context.Context, call *op.Call, in model.NotesSuggestInput) (found model.Suggestions, err error) {
	var from *db.Note
	if in.FromID != nil {
		note, err := call.DB.GetNote(ctx, *in.FromID)
		if from = &note; err != nil {
			return found, fault.IfMissing(err, "from_id", model.KindNote)
		}
	}
	typed, onlyNotes := optional.Or("", in.Query), optional.Or(false, in.OnlyNotes)
	found.Suggestions, err = suggestNames(ctx, call, from, link.Key(typed), onlyNotes)
	if name, heading, hasSign := strings.Cut(typed, "#"); hasSign && !onlyNotes && err == nil {
		headings, err := suggestHeadings(ctx, call, from, strings.TrimSpace(name), heading)
		return model.Suggestions{Suggestions: append(found.Suggestions, headings...)}, err
	}
	return found, err
}

func suggestNames(ctx context.Context, call *op.Call, from *db.Note, typed string, onlyNotes bool) ([]model.Suggestion, error) {
	rows, err := findNames(ctx, call, typed, onlyNotes)
	if err != nil {
		return nil, err
	}
	var keys []string
	for _, row := range rows {
		keys = append(keys, link.Keys(link.Spellings(row.Folders, row.Title))...)
	}
	leadsTo, err := link.Resolve(ctx, call, from, keys...)
	found := []model.Suggestion{}
	for _, row := range rows {
		spellings, shown := link.Spellings(row.Folders, row.Title), row.Title
		best := max(0, slices.IndexFunc(spellings, func(name string) bool { return leadsTo[link.Key(name)] == row.ID }))
		if row.Alias != "" && err == nil {
			shown, err = aliasOf(ctx, call, row.ID, row.Alias)
		}
		found = append(found, model.Suggestion{
			Type: row.Kind, ID: row.ID, Title: shown, Path: pathOf(row.Folders, row.Title), ProjectID: row.ProjectID, Link: markdown.Spell(markdown.Reference{Target: spellings[best]}, shown),
		})
	}
	return found, err
}

func findNames(ctx context.Context, call *op.Call, typed string, onlyNotes bool) (rows []db.SuggestNamesRow, err error) {
	if typed == "" {
		recent, err := call.DB.SuggestRecent(ctx, mostSuggestions)
		for _, each := range recent {
			rows = append(rows, db.SuggestNamesRow(each))
		}
		return rows, err
	}
	folders, name := path.Split(strings.TrimSuffix(typed, ".m")) // a key has no .md
	asked := db.SuggestNamesParams{Name: name, Patterns: []string{}, Above: strings.Fields(strings.ReplaceAll(folders, "/", " ")), WithFiles: !onlyNotes, RowLimit: mostSuggestions}
	for word := range strings.FieldsSeq(name) {
		asked.Patterns = append(asked.Patterns, "%"+likeSpelling.Replace(word)+"%")
	}
	return call.DB.SuggestNames(ctx, asked)
}

// aliasOf returns an alias as its note spells it.
func aliasOf(ctx context.Context, call *op.Call, id uuid.UUID, key string) (string, error) {
	note, err := call.DB.GetNote(ctx, id)
	if at := slices.Index(link.Keys(note.Aliases), key); at >= 0 {
		return note.Aliases[at], nil
	}
	return key, err
}

func suggestHeadings(ctx context.Context, call *op.Call, from *db.Note, name, typed string) (found []model.Suggestion, err error) {
	note := from
	if name != "" {
		leadsTo, err := link.Resolve(ctx, call, from, link.Key(name))
		if err != nil {
			return nil, err
		}
		named, err := call.DB.GetNote(ctx, leadsTo[link.Key(name)])
		if note = &named; errors.Is(err, pgx.ErrNoRows) {
			note = nil
		} else if err != nil {
			return nil, err
		}
	}
	if note == nil {
		return nil, nil
	}
	public, _ := markdown.WithoutPrivate(note.Body) // a note that cannot be shown has no heading to lead to
	page, _, _ := markdown.Survey(public.Text)
	for _, heading := range page.Headings {
		// A link finds a heading by its words alone.
		words := strings.Join(strings.FieldsFunc(heading.Text, func(r rune) bool { return strings.ContainsRune(" #|[]^", r) }), " ")
		if words != "" && strings.Contains(link.Key(heading.Text), link.Key(typed)) && len(found) < 5*mostSuggestions {
			found = append(found, model.Suggestion{
				Type: model.KindNote, ID: note.ID, Title: heading.Text, Path: pathOf(note.Folders, note.Title) + "#" + heading.Text, ProjectID: note.ProjectID,
				Link: markdown.Spell(markdown.Reference{Target: name, Fragment: words}, heading.Text),
			})
		}
	}
	return found, nil
}
