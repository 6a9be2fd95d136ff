// Package tree decides where a record lives: under which parent and in which project.
//
// A child is always in its parent's project, and a record's audience changes only when a call says so.
package tree

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/op"
)

// Place is where a record lives. Nil means at the top, and in no project.
type Place struct {
	Parent, Project *uuid.UUID
}

// Titles returns the titles from the top of a tree down to a record, or none for nil.
func Titles(ctx context.Context, call *op.Call, kind model.Kind, id *uuid.UUID) ([]string, error) {
	if id == nil {
		return nil, nil
	}
	lineage, err := call.DB.Lineage(ctx, kind, *id)
	titles := make([]string, len(lineage))
	for i, ancestor := range lineage {
		titles[i] = ancestor.Title
	}
	return titles, err
}

// lineageOf returns the records from the top of a tree down to a would-be parent.
func lineageOf(ctx context.Context, call *op.Call, kind model.Kind, parent uuid.UUID) ([]db.LineageRow, error) {
	lineage, err := call.DB.Lineage(ctx, kind, parent)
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
