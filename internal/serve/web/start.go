package web

import (
	"slices"
	"time"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

// firstSteps is nil once they are put away, or have been done for a while.
func (r *request) firstSteps() *view.FirstSteps {
	if _, err := r.Cookie(view.StartedCookie); err == nil || !r.me.Owns(r.me.WorkspaceID) || r.Form.Has("date") {
		return nil
	}
	steps := &view.FirstSteps{HasNotes: run(r, operation.NotesTree, model.NotesTreeInput{Limit: new(1)}).Count > 0}
	for _, token := range slices.Backward(r.devices().Tokens) {
		if token.UsedAt != nil && !slices.Equal(token.Scopes, view.SyncScopes) {
			steps.Assistant = &token
		}
	}
	if steps.HasNotes && steps.Assistant != nil && time.Since(steps.Assistant.CreatedAt) > time.Hour {
		return nil
	}
	return steps
}
