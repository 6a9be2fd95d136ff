package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/feature/undo"
)

// Sittings gathers, without a long break in them, one device's consecutive edits of one record or all that it syncs.
func Sittings(changes []model.Change) (gathered [][]model.Change) {
	const longBreak = 30 * time.Minute
	key := func(change model.Change) string {
		switch {
		case isSynced(change):
			return text(change.Actor.TokenID)
		case len(change.Records) > 0 && change.Records[0].Action == model.ChangeActionUpdated:
			return fmt.Sprint(text(change.Actor.TokenID), change.Operation, change.Records[0].ID)
		default:
			return change.ID.String()
		}
	}
	for i, change := range changes {
		if i == 0 || key(change) != key(changes[i-1]) || changes[i-1].At.Sub(change.At) > longBreak {
			gathered = append(gathered, nil)
		}
		gathered[len(gathered)-1] = append(gathered[len(gathered)-1], change)
	}
	return gathered
}

func isSynced(change model.Change) bool {
	return change.Operation == operation.SyncPush.ID || change.Operation == operation.SyncUpload.ID
}

// undoOf returns the arguments of a row's Undo. If the change reaches further than the row shows, they only ask for a plan.
func undoOf(change model.Change) model.ChangesUndoInput {
	if change.ReachesFurther == nil {
		return model.ChangesUndoInput{ID: &change.ID}
	}
	return model.ChangesUndoInput{ID: &change.ID, RecordID: &change.Records[0].ID, DryRun: new(true)}
}

// versionToRestore is nil if a row of one record's history made none that can be restored.
func versionToRestore(change model.Change) *model.ChangedRecord {
	for _, record := range change.Records {
		if undo.CanRestore(record.Type) && record.Action != model.ChangeActionDeleted {
			return &record
		}
	}
	return nil
}

func actorName(ctx context.Context, actor model.Actor) string {
	switch {
	case actor.TokenID == nil:
		return "The command line"
	case *actor.TokenID == me(ctx).TokenID:
		return "You"
	case text(actor.User) == me(ctx).Email:
		return text(actor.Token)
	default:
		return text(actor.User) + ", with " + text(actor.Token) + ","
	}
}

func verbOf(change model.Change) string {
	if len(change.Records) > 0 && change.Records[0].Action == model.ChangeActionRestored {
		return string(model.ChangeActionRestored)
	}
	if verb, known := verbs[change.Operation]; known || len(change.Records) == 0 {
		return verb
	}
	return string(change.Records[0].Action)
}

func undoneText(report model.UndoReport) string {
	if report.UndoneCount != 1 {
		return "Undone, in " + count(report.UndoneCount, "item")
	}
	step := report.Undone[0]
	verb := map[model.ChangeAction]string{model.ChangeActionRestored: "is back", model.ChangeActionDeleted: "is in the trash"}[*step.Action]
	return fmt.Sprintf("Undone: “%.60s” %s", text(step.Title), cmp.Or(verb, "is as it was"))
}

// isNews is false for what a new record's heading says already, and for a run's inner state.
func isNews(record model.ChangedRecord, field string) bool {
	isUsual := slices.Contains([]string{"title", "online", "name", "content_type", "size"}, field) || strings.HasPrefix(field, "display.") || strings.HasSuffix(field, "_id")
	return record.Type != model.KindRun && (record.Action != model.ChangeActionCreated || !isUsual)
}

// valueText spells a field's value, with a project's name for its id.
func valueText(ctx context.Context, field string, value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = valueText(ctx, field, item)
		}
		return strings.Join(items, ", ")
	case map[string]any:
		if length, has := value["duration_minutes"]; has { // a step
			return fmt.Sprintf("%v (%v min)", value["title"], length)
		}
		return valueText(ctx, field, value["title"])
	case time.Time:
		return value.Format("2 Jan 2006 15:04")
	}
	if id, err := uuid.Parse(fmt.Sprint(value)); err == nil && field == "project_id" && groupName(ctx, id) != "" {
		return groupName(ctx, id)
	}
	return fmt.Sprint(value)
}

// before returns the page's address for the changes before a time.
func before(ctx context.Context, at time.Time) string {
	query := frame(ctx).URL.Query()
	query.Set("until", at.Format(time.RFC3339Nano))
	query.Del("cursor")
	return frame(ctx).URL.Path + "?" + query.Encode()
}
