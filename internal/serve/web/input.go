package web

import (
	"github.com/google/uuid"

	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// run calls an operation as the person, unless something has failed.
func run[In, Out any](r *request, operation op.Typed[In, Out], input In) (out Out) {
	if r.err == nil {
		out, r.err = operation.Invoke(r.Context(), r.Service, r.me.Caller, input)
	}
	return out
}

// text is a form's value, or nil if that is blank.
func (r *request) text(name string) *string {
	if value := r.Form.Get(name); value != "" {
		return &value
	}
	return nil
}

// flag is true if a form has any value for a name.
func (r *request) flag(name string) *bool {
	return new(r.text(name) != nil && r.Form.Get(name) != "false")
}

func (r *request) id(name string) uuid.UUID { return r.parseID(name, r.Form.Get(name)) }

func (r *request) optionalID(name string) *uuid.UUID {
	if r.text(name) == nil {
		return nil
	}
	return new(r.id(name))
}

// pathID is that of the record that the page is about.
func (r *request) pathID() uuid.UUID { return r.parseID("id", r.PathValue("id")) }

func (r *request) parseID(name, text string) uuid.UUID {
	id, err := uuid.Parse(text)
	if err != nil {
		r.ok(fault.NotFound(name, fault.AnyKind))
	}
	return id
}
