package notify

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/dates"
)

// Message is what a device shows. The app's service worker reads it.
type Message struct {
	Tag   string `json:"tag"`
	Title string `json:"title"`
	Body  string `json:"body"`
	// Path is where a tap leads.
	Path string `json:"path"`
	// Task and Workspace are set if it can be completed or snoozed.
	Task      *uuid.UUID `json:"task,omitzero"`
	Workspace *uuid.UUID `json:"workspace,omitzero"`
}

// word returns a message with no title if there is nothing left to tell.
func (n *Notifier) word(ctx context.Context, user uuid.UUID, what Occasion) (said Message, err error) {
	callers, err := n.callersOf(ctx, user, optional.UnlessZero(what.About.Workspace))
	if len(callers) > 0 && err == nil {
		said, err = n.courier.Word(ctx, callers, what)
	}
	// A push has room for 4 KB.
	said.Tag, said.Title, said.Body = what.tag(), fmt.Sprintf("%.150s", said.Title), fmt.Sprintf("%.400s", said.Body)
	if fault.IsRefusal(err) {
		return Message{}, nil
	}
	return said, err
}

// callersOf returns a user as a reader of one workspace, or of each of theirs.
func (n *Notifier) callersOf(ctx context.Context, user uuid.UUID, workspace *uuid.UUID) (callers []*op.Caller, err error) {
	members, err := n.queries.GetMember(ctx, user, workspace)
	for _, each := range members {
		caller := &op.Caller{UserID: user, WorkspaceID: each.WorkspaceID, Email: each.Email, Role: each.Role, Scopes: []model.Scope{model.ScopeReadTasks, model.ScopeReadRoutines}}
		if caller.Zone, err = dates.Zone(each.Timezone); err != nil {
			return nil, err
		} else if err := caller.NarrowIfGuest(ctx, n.queries); err != nil {
			return nil, err
		}
		callers = append(callers, caller)
	}
	return callers, err
}
