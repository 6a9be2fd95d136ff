// Package tree decides where a record lives: under which parent and in which project.
//
// A child is always in its parent's project, and a record's audience changes only when a call says so.
package tree

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// Place is where a record lives. Nil means at the top, and in no project.
type Place struct {
	Parent, Project *uuid.UUID
}

// Titles returns the titles from the top of a tree down to a note, or none for nil.
func Titles(ctx context.Context, call *op.Call, note *uuid.UUID) ([]string, error) {
	paths, err := PathsOf(ctx, call, note)
	return paths.Of(note), err
}

// Paths holds the Titles of several notes.
type Paths map[uuid.UUID][]string

// PathsOf looks up the notes that are not nil.
func PathsOf(ctx context.Context, call *op.Call, notes ...*uuid.UUID) (Paths, error) {
	var ids []uuid.UUID
	for _, note := range notes {
		if note != nil {
			ids = append(ids, *note)
		}
	}
	paths := Paths{}
	if ids == nil {
		return paths, nil
	}
	lineages, err := call.DB.Lineage(ctx, model.KindNote, ids)
	for _, ancestor := range lineages {
		paths[ancestor.Of] = append(paths[ancestor.Of], ancestor.Title)
	}
	return paths, err
}

// Of returns a note's titles, and then any more.
func (p Paths) Of(note *uuid.UUID, more ...string) []string {
	if note == nil {
		return more
	}
	return slices.Concat(p[*note], more)
}

// lineageOf returns the records from the top of a tree down to a would-be parent.
func lineageOf(ctx context.Context, call *op.Call, kind model.Kind, parent uuid.UUID) ([]db.LineageRow, error) {
	lineage, err := call.DB.Lineage(ctx, kind, []uuid.UUID{parent})
	if err == nil && len(lineage) == 0 {
		err = fault.NotFound("parent_id", kind)
	}
	return lineage, err
}

func checkDepth(levels int) error {
	if levels > limit.Nesting.Max {
		return fault.Over("parent_id", limit.Nesting, "Choose a parent nearer the top.")
	}
	return nil
}

// Same reports whether two ids are equal or both missing.
func Same(a, b *uuid.UUID) bool { return a == b || a != nil && b != nil && *a == *b }
