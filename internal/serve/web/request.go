package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/identity/session"
	"beryl/internal/op"
	"beryl/internal/op/argument"
)

type (
	// page is a whole page or a part of one. It is nil if the handler has answered by itself.
	page    = templ.Component
	handler func(*request) page
	args    = map[string]any
)

// request keeps the first failure, after which no operation runs and that failure is shown. So a
// handler reads as the list of what its page needs.
type request struct {
	*http.Request
	*app
	w   http.ResponseWriter
	me  *session.Person
	err error
	// status is that of a page that is shown although it is a refusal.
	status int
	// leadsAway is true of a page whose form ends at another site or app.
	leadsAway bool
}

// ok notes an outcome, and reports whether nothing has failed so far.
func (r *request) ok(err error) bool {
	r.err = cmp.Or(r.err, err)
	return r.err == nil
}

func (r *request) invoke(operation *op.Operation, input any) (op.Result, error) {
	return r.Service.Invoke(r.Context(), r.me.Caller, operation, func() (argument.Values, error) { return argument.Of(input) })
}

// run calls an operation as the person.
func run[Out any](r *request, operation *op.Operation, input any) (out Out) {
	if r.err != nil {
		return out
	}
	if result, err := r.invoke(operation, input); r.ok(err) {
		out = result.Reply.(Out)
	}
	return out
}

// with adds the named form values to arguments, unless they are blank.
func (r *request) with(given args, names ...string) args {
	for _, name := range names {
		if value := r.Form.Get(name); value != "" {
			given[name] = value
		}
	}
	return given
}

// record is the arguments that name the record in the path.
func (r *request) record() args { return args{"id": r.PathValue("id")} }

func (r *request) id(name string) uuid.UUID {
	id, err := uuid.Parse(r.Form.Get(name))
	if err != nil {
		r.ok(fault.NotFound(name, fault.AnyKind))
	}
	return id
}

func (r *request) isPartial() bool { return r.Header.Get("HX-Request") != "" }

// redirect leads to a path of the app's, unless something has failed.
func (r *request) redirect(path string) page {
	// Browsers drop tabs and line ends from an address, and read a backslash as a slash.
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.ContainsAny(path, "\\\t\r\n") {
		path = "/"
	}
	switch {
	case r.err != nil:
	case r.isPartial():
		r.w.Header().Set("HX-Redirect", path)
	default:
		http.Redirect(r.w, r.Request, path, http.StatusSeeOther)
	}
	return nil
}

// changed answers a form, and has the page that sent it drawn again.
func (r *request) changed(err error, shown page) page {
	if r.ok(err) {
		r.w.Header().Set("HX-Trigger", "changed")
	}
	return shown
}

func notFound(r *request) page {
	r.ok(fault.New(model.ErrorCodeNotFound, "There is no such page."))
	return nil
}
