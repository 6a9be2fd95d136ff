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
	"beryl/internal/rules/dates"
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

// explain rewords the refusals whose remedy is written for an assistant.
func explain(refusal model.Error) string {
	switch refusal.Error {
	case model.ErrorCodeUnauthorized:
		return "Your login has ended. What you typed is still here."
	case model.ErrorCodeUnknownWorkspace:
		return "You are no longer in this workspace."
	case model.ErrorCodeVersionConflict:
		return "Somebody has changed this meanwhile. Copy what you typed, and reload the page."
	case model.ErrorCodeStillLinked:
		return "Other public pages link to this one, and those links would break."
	case model.ErrorCodeReadOnly:
		return "Its project is archived or disabled. The project's owner can make it active in its settings."
	case model.ErrorCodeInvalidArgument:
		switch why, _, _ := strings.Cut(refusal.Message, ". "); text(refusal.Field) {
		case "repeat":
			return "That " + strings.TrimSuffix(why, ".") + ". Try “every monday at 9:30” or “every 2 weeks when done”."
		case "apply_to":
			return "Only this one has moved. To move the others, change the repeat itself."
		case "scheduled_at":
			if strings.Contains(why, "clocks skip") {
				return "The clocks skip that time. Choose another."
			}
			return fmt.Sprintf("Choose a day for that time, in a year from %d to %d.", dates.FirstYear, dates.LastYear)
		}
	case model.ErrorCodeBrokenLinks:
		return "Some links would not work for visitors."
	case model.ErrorCodeNotFound:
		if refusal.Field != nil {
			return "This is not here. It may be in the trash, or in a project that you are not in."
		}
	default:
	}
	message := refusal.Message
	if refusal.Field != nil {
		message = strings.Replace(message, *refusal.Field, fieldName(*refusal.Field), 1)
	}
	if first, _, _ := strings.Cut(message, " "); !strings.Contains(first, "@") {
		message = capitalise(message)
	}
	return strings.TrimSuffix(message, ".") + "."
}

// confirmations are the arguments that get past a refusal.
var confirmations = map[model.ErrorCode]string{model.ErrorCodeStillLinked: "confirm_takedown", model.ErrorCodeBrokenLinks: "confirm"}

var fieldNames = strings.NewReplacer("scheduled_at", "when", "due_on", "deadline", "slug", "address", "_minutes", "", "_id", "", "_at", "", "_", " ", ".", " ")

func fieldName(argument string) string { return fieldNames.Replace(argument) }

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
