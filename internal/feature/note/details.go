package note

import (
	"context"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/query"
	"beryl/internal/rules/bases"
)

const allFields = "*"

// addDetails gives a page of notes the properties that were asked for, and their broken links if those were.
func addDetails(ctx context.Context, call *op.Call, notes []model.NoteSummary, in model.NotesListInput) error {
	withBroken, links := optional.Or(false, in.BrokenLinks), bases.ParseProperty("file.links")
	if len(in.Fields) == 0 && !withBroken {
		return nil
	}
	fields, ids := map[string]*bases.Expr{}, make([]uuid.UUID, len(notes))
	for _, name := range in.Fields {
		fields[name] = bases.ParseProperty(name)
	}
	for i, note := range notes {
		ids[i] = note.ID
	}
	q := query.New(ctx, call, append(slices.Collect(maps.Values(fields)), links)...)
	files := q.Load(ids...)
	for i, note := range notes {
		file := files[note.ID]
		if file == nil {
			continue
		}
		if len(fields) > 0 {
			notes[i].Properties = valuesOf(q, file, fields)
		}
		for _, target := range file.Links {
			if withBroken && q.Vault.Follow(target, file) == nil {
				notes[i].BrokenLinks = append(notes[i].BrokenLinks, target)
			}
		}
	}
	return q.Failure("fields")
}

// valuesOf leaves out the properties that a note lacks.
func valuesOf(q *query.Query, note *bases.File, fields map[string]*bases.Expr) map[string]any {
	values := map[string]any{}
	if fields[allFields] != nil {
		_ = json.Unmarshal(note.Properties, &values) // the write path has encoded them
	}
	for name, field := range fields {
		if value := q.Evaluate(field, note); value != nil {
			values[name] = bases.Plain(value)
		}
	}
	return values
}
