package mirror

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// merged returns a note's text with an item's edits, or false if they clash with those made here.
func merged(ctx context.Context, call *op.Call, note db.Note, item model.SyncItem) (text string, isClean bool, err error) {
	switch {
	case note.Body == *item.Body || digestOf(note.Body) == optional.Or("", item.BaseSha256) || note.Body == "" && item.BaseSha256 == nil:
		return *item.Body, true, nil
	case item.Base != nil:
		text, isClean = history.Merge(*item.Base, *item.Body, note.Body)
		return text, isClean, nil
	}
	if err := call.SaveHistory(ctx); err != nil { // the call may have just restored it
		return "", false, err
	}
	now := history.Version{Kind: model.KindNote, ID: note.ID, Number: note.Version, State: history.State{"body": history.Text(note.Body)}}
	base, isFound := "", false
	if item.BaseVersion != nil && *item.BaseVersion <= note.Version {
		earlier, err := now.Rewind(ctx, call.DB, *item.BaseVersion, nil)
		if err != nil {
			return "", false, err
		}
		base = bodyOf(earlier)
		isFound = digestOf(base) == optional.Or("", item.BaseSha256)
	}
	if !isFound {
		if base, isFound, err = guessBase(ctx, call, now, *item.Body); !isFound {
			return "", false, err
		}
	}
	text, isClean = history.Merge(base, *item.Body, note.Body)
	return text, isClean, nil
}

func bodyOf(version history.Version) string { return string(version.State["body"].(history.Text)) }

// guessBase is for a folder that does not know where it started from. Its text may be a recent version's, or else an edit of what an import brought.
func guessBase(ctx context.Context, call *op.Call, now history.Version, text string) (base string, isFound bool, err error) {
	const recent = 100
	_, err = now.Rewind(ctx, call.DB, max(1, now.Number-recent), func(before, _ history.Version, _ *uuid.UUID, _ bool) { isFound = isFound || bodyOf(before) == text })
	if isFound || text == "" || err != nil {
		return text, err == nil, err
	}
	imported, err := call.DB.GetImportedVersion(ctx, now.ID, uuid.Nil)
	if len(imported) == 0 {
		return "", false, err
	}
	earlier, err := now.Rewind(ctx, call.DB, imported[0], nil)
	base = bodyOf(earlier)
	has, kept := map[string]bool{}, 0
	for word := range strings.FieldsSeq(text) {
		has[word] = true
	}
	words := strings.Fields(base)
	for _, word := range words {
		if has[word] {
			kept++
		}
	}
	return base, err == nil && 2*kept >= len(words), err // or else it is another vault's file
}
