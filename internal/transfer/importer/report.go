package importer

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
)

const mostRemarks = 5000

// Remark adds a line to the report.
func (im *Import) Remark(kind model.RemarkType, source, format string, args ...any) {
	if im.remarks[kind]++; im.remarks[kind] <= mostRemarks {
		source = strings.ToValidUTF8(fmt.Sprintf("%.1000s", source), "\uFFFD")
		im.report.Remarks = append(im.report.Remarks, model.Remark{Type: kind, Source: source, Message: fmt.Sprintf(format, args...)})
	}
}

// ErrCannotGoOn is joined to a refusal that is about more than one item, and so ends the import.
var ErrCannotGoOn = errors.New("nothing was imported")

// Refused turns the refusal of one item into a remark, so that the rest can go on. It returns any other error.
// Whatever refuses an item must do so before it writes.
func (im *Import) Refused(source string, err error) error {
	refusal, refused := errors.AsType[*fault.Error](err)
	switch {
	case !refused, errors.Is(err, ErrCannotGoOn), refusal.Reply.Error == model.ErrorCodeInsufficientScope:
		return err
	case refusal.Reply.Error == model.ErrorCodeVersionConflict:
		im.Remark(model.RemarkTypeConflict, source, "%s", refusal)
	default:
		im.Remark(model.RemarkTypeSkipped, source, "%s", refusal)
	}
	return nil
}

func countIn(tally *model.Tally, item *Item) {
	counts := map[model.Kind]*int{
		model.KindNote: &tally.Notes, model.KindFile: &tally.Files, model.KindTask: &tally.Tasks, model.KindRoutine: &tally.Routines, model.KindProject: &tally.Projects,
	}
	if item.isFolder() {
		tally.Folders++
	} else {
		*counts[item.Kind]++
	}
}

// CountTasks adds those that have followed their notes' lines.
func (im *Import) CountTasks(created, updated int) {
	im.report.Created.Tasks += created
	im.report.Updated.Tasks += updated
}

// Spell says a tally in words.
func Spell(tally model.Tally) string {
	var parts []string
	nouns := []string{"note", "folder", "file", "task", "routine", "project"}
	for i, count := range []int{tally.Notes, tally.Folders, tally.Files, tally.Tasks, tally.Routines, tally.Projects} {
		if count == 1 {
			parts = append(parts, "1 "+nouns[i])
		} else if count > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", count, nouns[i]))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}

func (im *Import) finish(dryRun bool) model.ImportReport {
	report := im.report
	report.DryRun, report.Remarks = dryRun, append([]model.Remark{}, report.Remarks...)
	report.Conflicts, report.Skipped = im.remarks[model.RemarkTypeConflict], im.remarks[model.RemarkTypeSkipped]
	if im.Call.HasChanged() {
		report.ChangeID = &im.Call.ChangeID
	}
	created, updated := "Created", "Updated"
	if dryRun {
		created, updated = "A dry run, so nothing has changed. It would create", "It would update"
	}
	report.Summary = fmt.Sprintf("%s %s. %s %s. Unchanged: %d. Conflicts: %d. Skipped: %d.",
		created, Spell(report.Created), updated, Spell(report.Updated), report.Unchanged, report.Conflicts, report.Skipped)
	return report
}
