package obsidian

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/rules/markdown"
	"beryl/internal/transfer/importer"
)

var mayHaveCheckbox = regexp.MustCompile(`[-*+.)][ \t]+\[.\]`)

// page is a file and its note.
type page struct {
	*entry
	id uuid.UUID
}

func (im *vaultImport) takeTaskLines(ctx context.Context) error {
	exported := map[uuid.UUID][]string{}
	for _, task := range im.manifest.Tasks {
		if id := im.idOf(task.PageID); id != nil {
			exported[*id] = append(exported[*id], task.Title)
		}
	}
	for _, each := range im.withCheckboxes {
		if err := im.Refused(each.Label+": its tasks", im.takeTasksOf(ctx, each, exported[each.id])); err != nil {
			return err
		}
	}
	return nil
}

// takeTasksOf leaves out the titles that the manifest has brought already.
func (im *vaultImport) takeTasksOf(ctx context.Context, in page, exported []string) error {
	body, _, err := im.readNote(in.entry)
	if err != nil {
		return err
	}
	lines, err := markdown.TaskLines(body)
	if err != nil {
		return fault.New(model.ErrorCodeLimitExceeded, "The note is too large to look for tasks in. Split it.")
	}
	holder, err := im.Call.DB.GetNote(ctx, in.id)
	if err != nil {
		return err
	}
	lines = slices.DeleteFunc(lines, func(line markdown.TaskLine) bool { return line.Text == "" })
	tasks, doubts, items := make([]model.ExportedTask, len(lines)), make([][]string, len(lines)), make([]*importer.Item, len(lines))
	for i, line := range lines {
		tasks[i], doubts[i] = readTaskLine(line, im.Call.Caller.Zone)
		items[i] = &importer.Item{
			Kind: model.KindTask, Path: fmt.Sprint(in.id, " ", tasks[i].Title),
			Label: fmt.Sprintf("%s:%d", in.Label, line.Number), Digest: importer.Digest(line.Mark + line.Text),
		}
	}
	// The plugin ticks a repeat's line and adds the next above it, so of namesakes the ticked ones are the older.
	inTurn := slices.Clone(items)
	isOpen := map[*importer.Item]int{}
	for i, item := range items {
		if tasks[i].CompletedAt == nil {
			isOpen[item] = 1
		}
	}
	slices.SortStableFunc(inTurn, func(a, b *importer.Item) int { return isOpen[a] - isOpen[b] })
	if err := im.Recall(ctx, inTurn...); err != nil {
		return err
	}
	made := map[int]*uuid.UUID{}
	for i, task := range tasks {
		if slices.Contains(exported, task.Title) && im.OriginOf(items[i]) == nil {
			continue
		}
		task.PageID, task.ProjectID, task.ParentID = &in.id, holder.ProjectID, made[lines[i].Under]
		if made[lines[i].Number], err = im.Task(ctx, items[i], task, doubts[i]); err != nil {
			return err
		}
	}
	return nil
}
