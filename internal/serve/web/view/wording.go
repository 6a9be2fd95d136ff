package view

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/a-h/templ"

	"beryl/gen/model"
	"beryl/gen/operation"
)

// created offers no undo, which would remove the page that is open.
const created, chosen = "Created", "Chosen"

// outcomes are what a form says when it has worked, if not "Saved".
var outcomes = map[string]string{
	operation.NotesCreate.ID:        created,
	operation.NotesDaily.ID:         created,
	operation.CreateProject.ID:      created,
	operation.RoutinesCreate.ID:     created,
	operation.SettingsCheckboxes.ID: chosen,
	operation.NotesDelete.ID:        "Moved to the trash",
	operation.TasksDelete.ID:        "Moved to the trash",
	operation.RoutinesDelete.ID:     "Moved to the trash",
	operation.FilesDelete.ID:        "Moved to the trash",
	operation.TasksComplete.ID:      "Completed",
	operation.TasksReopen.ID:        "Reopened",
	operation.NotesPublish.ID:       "Published",
	operation.NotesUnpublish.ID:     "Taken offline",
	operation.ChangesRestore.ID:     "Restored",

	operation.ChannelTest.ID:      "A test is on its way",
	operation.ChannelRemove.ID:    "Removed",
	operation.TokenRevoke.ID:      "Revoked",
	operation.MemberRemove.ID:     "Removed",
	operation.InvitationDelete.ID: "The link no longer works",
	operation.DomainAdd.ID:        "Added. Now set its DNS records.",
	operation.DomainVerify.ID:     "Verified",
	operation.DomainRemove.ID:     "Removed",
}

func outcomeOf(ctx context.Context, done Done) string {
	outcome := cmp.Or(outcomes[done.Operation], "Saved")
	switch reply := done.Reply.(type) {
	case model.Task:
		outcome += fmt.Sprintf(" “%.60s”", plainTitle(reply.Title))
		if next := reply.Next; next != nil && reply.CompletedAt != nil && cmp.Or(next.ScheduledAt, next.DueOn) != nil {
			outcome += ". Next: " + scheduleName(ctx, cmp.Or(next.ScheduledAt, next.DueOn))
		} else if done.Operation == operation.TasksUpdate.ID && reply.ScheduledAt != nil {
			if outcome += " for " + midSentence(scheduleName(ctx, reply.ScheduledAt)); reply.Repeat != nil && reply.Moved == nil {
				outcome += ", then " + *reply.Repeat
			}
		}
	case model.Run:
		if outcome = "On to the next step"; reply.Status != model.RunStatusRunning {
			outcome = summaryOf(reply)
		}
	}
	return outcome
}

// summaryOf says how a run that has ended went.
func summaryOf(run model.Run) string {
	counts := map[model.StepStatus]int{}
	for _, step := range run.Steps {
		counts[step.Status]++
	}
	parts := []string{fmt.Sprintf("%s after %s: %d of %s done", map[bool]string{true: "Finished", false: "Stopped"}[run.Status == model.RunStatusCompleted],
		minutes(int(run.EndsAt.Sub(run.StartedAt).Round(time.Minute).Minutes())), counts[model.StepStatusDone], count(len(run.Steps), "step"))}
	for _, status := range []model.StepStatus{model.StepStatusSkipped, model.StepStatusDropped} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprint(counts[status], " ", status))
		}
	}
	return strings.Join(parts, ", ")
}

// Outcome answers a form that has worked.
func Outcome(done Done) templ.Component {
	switch reply := done.Reply.(type) {
	case model.NewToken:
		if done.IsForSync {
			return syncCommand(reply.Token)
		}
		return newToken(reply.Token)
	case model.NewCalendar:
		return newFeed(reply.URL)
	case model.Invitation:
		return newInvitation(reply)
	case model.Erasure:
		return erased(reply)
	case model.Task:
		if done.Operation == operation.TasksQuickAdd.ID {
			return added(reply)
		}
	}
	return saved(done)
}

var midSentence = strings.NewReplacer("Today", "today", "Tomorrow", "tomorrow", "Yesterday", "yesterday").Replace

// verbs say what a change did, where they tell more than its action.
var verbs = map[string]string{
	operation.TasksComplete.ID:  "completed",
	operation.TasksReopen.ID:    "reopened",
	operation.NotesPublish.ID:   "published",
	operation.NotesUnpublish.ID: "unpublished",
	operation.RoutinesStart.ID:  "started",
	operation.ChangesRestore.ID: "restored an earlier version of",
	operation.ChangesUndo.ID:    "undid a change to",
}

var importSources = map[string]string{operation.ImportObsidian.ID: "a vault", operation.ImportTodoist.ID: "Todoist"}

var brokenReasons = map[model.BrokenReason]string{
	model.BrokenReasonMissing:     "does not exist",
	model.BrokenReasonUnpublished: "is not published",
	model.BrokenReasonExpired:     "has expired",
	model.BrokenReasonNotAllowed:  "is not yours to publish",
}

var kindIcons = map[model.Kind]string{
	model.KindNote: "file-text", model.KindTask: "circle-check", model.KindRoutine: "timer", model.KindRun: "timer",
	model.KindProject: "box", model.KindFile: "paperclip", model.KindPublication: "globe",
}

var priorities = []string{"None", "Low", "Medium", "High"}
