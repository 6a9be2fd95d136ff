package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/identity/session"
)

type (
	// page is a whole page or a part of one. It is nil if the handler has answered by itself.
	page    = templ.Component
	handler func(*request) page
)

// request keeps the first failure, after which no operation runs and that failure is shown. So a
// handler reads as the list of what its page needs.
type request struct {
	*http.Request
	*app
	w   http.ResponseWriter
	me  *session.Person
	err error
	// cursor is where the feed stood before the page was read.
	cursor string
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
func (r *request) changed(shown page) page {
	if r.err == nil {
		r.w.Header().Set("HX-Trigger", "changed")
	}
	return shown
}

func notFound(r *request) page {
	r.ok(fault.New(model.ErrorCodeNotFound, "There is no such page."))
	return nil
}
