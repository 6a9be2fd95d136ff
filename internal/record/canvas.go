package record

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/record/tree"
	"beryl/internal/rules/canvas"
	"beryl/internal/rules/vaultpath"
)

// noteMove is a note's path before and after a call, without .md.
type noteMove struct {
	from, to []string
	project  *uuid.UUID
}

// RepointCanvases has the canvases that show a note, or anything in it, follow it to a new path.
// An undo and a sync need not ask, since they bring the canvases along themselves.
func RepointCanvases(call *op.Call, before, after db.Note) {
	move := noteMove{append(slices.Clip(before.Folders), before.Title), append(slices.Clip(after.Folders), after.Title), after.ProjectID}
	if !slices.Equal(move.from, move.to) {
		finishingOf(call).moves = append(finishingOf(call).moves, move)
	}
}

// apply takes a path that is spelt as the titles are, or as an export or a sync would have named them.
func (m noteMove) apply(path string) string {
	names := strings.Split(path, "/")
	if len(names) < len(m.from) {
		return path
	}
	for i, title := range m.from {
		if key := link.Key(names[i]); key != link.Key(title) && key != link.Key(vaultpath.NameOf(title)) {
			return path
		}
	}
	moved := slices.Clone(m.to)
	for i, title := range moved {
		if i >= len(m.from) || title != m.from[i] {
			moved[i] = vaultpath.NameOf(title)
		} else {
			moved[i] = strings.TrimSuffix(names[i], vaultpath.NoteSuffix)
		}
	}
	if len(names) == len(m.from) {
		return strings.Join(moved, "/") + vaultpath.NoteSuffix
	}
	return strings.Join(append(moved, names[len(m.from):]...), "/")
}

func repointCanvases(ctx context.Context, call *op.Call, moves []noteMove) error {
	ids, err := call.DB.ListCanvases(ctx)
	for _, id := range ids {
		// One that the caller may not replace stays as it is.
		if err := repointCanvas(ctx, call, id, moves); err != nil && !fault.IsRefusal(err) {
			return err
		}
	}
	return err
}

// repointCanvas replaces the file, since a file's content never changes.
func repointCanvas(ctx context.Context, call *op.Call, id uuid.UUID, moves []noteMove) error {
	old, err := Files.Open(ctx, call, id)
	if err != nil || old.Size == 0 || old.Size > limit.NoteBody.Max {
		return err
	}
	var content []byte
	for len(content) < old.Size && err == nil {
		var chunk []byte
		chunk, err = call.DB.GetFileChunk(ctx, call.Caller.WorkspaceID, id, len(content))
		content = append(content, chunk...)
	}
	edited := content
	for _, move := range moves {
		moved := canvas.Repoint(edited, func(path string) string {
			if move.apply(path) == path || tree.Same(old.ProjectID, move.project) {
				return move.apply(path)
			}
			// Projects share their paths, so the card may show another's note.
			namesakes, failure := link.Lookup(ctx, call, nil, link.Key("/"+path))
			if err = cmp.Or(err, failure); len(namesakes) > 0 {
				return path
			}
			return move.apply(path)
		})
		if err == nil && !bytes.Equal(moved, edited) {
			var leaks bool // as with a link, the new name is not for those who cannot see the note
			if leaks, err = call.DB.HasOtherReaders(ctx, old.ProjectID, move.project, true); !leaks {
				edited = moved
			}
		}
	}
	if err != nil || bytes.Equal(edited, content) {
		return err
	} else if err := Trash(ctx, call, model.KindFile, id); err != nil {
		return err
	}
	digest := sha256.Sum256(edited)
	_, err = CreateFile(ctx, call, db.File{
		ProjectID: old.ProjectID, ParentID: old.ParentID, Name: old.Name, ContentType: old.ContentType, Size: len(edited), Sha256: digest[:],
	}, bytes.NewReader(edited))
	return err
}
