package web

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/op"
	"beryl/internal/op/argument"
	"beryl/internal/serve/web/view"
)

// do runs any write with a form as its arguments. If the form names a path in _then, it goes
// there, with the record's id in place of {id}.
func do(r *request) page {
	at := slices.IndexFunc(operation.All, func(each *op.Operation) bool {
		return each.ID == r.PathValue("operation") && each.Writes && each.Upload == nil
	})
	if at < 0 {
		return notFound(r)
	}
	return r.write(operation.All[at])
}

func (r *request) write(write *op.Operation) page {
	if r.err != nil {
		return nil
	}
	result, err := r.Service.Invoke(r.Context(), r.me.Caller, write, func() (argument.Values, error) { return argument.Of(argumentsOf(r.Form, write.Input)) })
	if !r.ok(err) {
		return nil
	}
	done := view.Done{Operation: write.ID, Change: result.ChangeID, Reply: result.Reply, IsForSync: r.Form.Get("_for") == "sync", SetsDate: r.Form.Has("scheduled_at") || r.Form.Has("due_on")}
	if then := r.Form.Get("_then"); then != "" {
		r.leaveFlash(done)
		return r.redirect(strings.Replace(then, "{id}", idOf(result.Reply).String(), 1))
	}
	return r.changed(view.Outcome(done))
}

func idOf(reply any) uuid.UUID {
	switch record := reply.(type) {
	case model.Note:
		return record.ID
	case model.Routine:
		return record.ID
	case model.Project:
		return record.ProjectID
	}
	return uuid.Nil
}

// leaveFlash has the next page say what was done.
func (r *request) leaveFlash(done view.Done) {
	if done.Change != nil {
		r.setCookie(flashCookie, done.Operation+":"+done.Change.String(), time.Minute)
	}
}

func (r *request) takeFlash() view.Done {
	name, change, _ := strings.Cut(r.cookie(r.Request, flashCookie), ":")
	id, err := uuid.Parse(change)
	if err != nil {
		return view.Done{}
	}
	r.setCookie(flashCookie, "", removeCookie)
	return view.Done{Operation: name, Change: &id}
}
