package obsidian

import (
	"context"

	"github.com/google/uuid"

	"beryl/internal/record"
)

// page is a file and its note.
type page struct {
	*entry
	id uuid.UUID
}

// takeTaskLines has the notes' checkboxes become tasks. Those of the manifest are there already, so their lines adopt them.
func (im *vaultImport) takeTaskLines(ctx context.Context) error {
	lines := record.Lines(im.Call)
	lines.IsVerbatim = true
	for _, id := range im.withCheckboxes {
		lines.Choose(id, im.globalFilter)
	}
	err := lines.Follow(ctx, im.Call)
	im.CountTasks(lines.Outcome.Created, lines.Updated)
	return err
}
