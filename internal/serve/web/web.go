// Package web is the web app. Its pages and forms call the same operations as MCP and REST.
package web

import (
	"net/http"
	"net/url"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/identity/account"
	"beryl/internal/identity/oauthgrant"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/record/feed"
	"beryl/internal/serve/httpx"
	"beryl/internal/serve/oauth"
	"beryl/internal/serve/rest"
	"beryl/internal/serve/site"
	"beryl/internal/serve/web/view"
)

// Options are what the app works with.
type Options struct {
	Database *postgres.Database
	Service  *op.Service
	Watcher  *feed.Watcher
	Grants   *oauthgrant.Service
	Site     *site.Site
	BaseURL  *url.URL
}

type app struct{ Options }

// PathOf is a record's page.
func PathOf(kind model.Kind, id uuid.UUID) string { return view.PathOf(kind, id) }

// New returns the handler of every path that is not another transport's.
func New(options Options) http.Handler {
	a := &app{options}
	routes := http.NewServeMux()
	for pattern, handle := range open {
		routes.Handle(pattern, a.forAnybody(handle))
	}
	for pattern, handle := range signedIn {
		routes.Handle(pattern, a.forPerson(handle))
	}
	routes.Handle("GET "+view.StaticPrefix, view.Static())
	routes.Handle("GET /diagram", view.DiagramFrame())
	routes.Handle("GET /worker.js", view.Worker())
	routes.Handle("GET /app.webmanifest", view.Manifest())
	routes.Handle(view.API+"/", http.StripPrefix(view.APIMount, inPlainWords(rest.New(a.Service, a.Watcher, a.authenticate))))

	protection := http.NewCrossOriginProtection()
	_ = protection.AddTrustedOrigin(a.BaseURL.String()) // the base URL is an origin
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		httpx.WriteError(w, r, fault.New(model.ErrorCodeForbidden, "Another site's page may not act for you in Beryl."))
	}))
	return protection.Handler(workspaceFromQuery(routes))
}

var open = map[string]handler{
	"GET /login":                            showSignIn,
	"POST /login":                           signIn,
	"GET " + account.LinkPrefix + "{link}":  showWelcome,
	"POST " + account.LinkPrefix + "{link}": acceptWelcome,
	"GET /offline":                          func(*request) page { return view.Offline() },
	"/":                                     notFound,
}

var signedIn = map[string]handler{
	"POST /do/{operation}": do,
	"POST /logout":         signOut,
	"POST /workspace":      switchWorkspace,

	"GET " + oauth.AuthorizePath:  askConsent,
	"POST " + oauth.AuthorizePath: answerConsent,

	"GET /{$}":         showToday,
	"GET /capture":     func(*request) page { return view.Capture() },
	"GET /tasks":       listTasks,
	"GET /tasks/{id}":  showTask,
	"GET /tasks/quick": previewQuickAdd,

	"GET /notes":                listNotes,
	"GET /notes/new":            offerNote,
	"GET /notes/tree":           showTreeLevel,
	"GET /notes/{id}/parents":   listParents,
	"GET /notes/{id}/link":      followLink,
	"POST /notes/{id}/part":     showPart,
	"GET /pdf/{id}/{name}":      showPDF,
	"GET /notes/{id}":           showNote,
	"GET /notes/{id}/edit":      editNote,
	"GET /notes/{id}/history":   showNoteHistory,
	"GET /notes/{id}/publish":   showPublishing,
	"GET /notes/{id}/preview":   previewNote,
	"GET /notes/{id}/backlinks": listBacklinks,
	"POST /notes/{id}/file":     fileNote,
	"GET /tags":                 listTags,
	"GET /files":                listFiles,
	"GET /bases/{id}":           showBase,
	"GET /trash":                listTrash,

	"GET /search":       showSearch,
	"GET /search/quick": suggest,

	"GET /routines":             listRoutines,
	"GET /routines/{id}":        showRoutine,
	"GET /routines/{id}/edit":   editRoutine,
	"POST /routines/{id}/start": startRoutine,

	"GET /projects":               listProjects,
	"GET /projects/{id}":          showProject,
	"GET /projects/{id}/settings": showProjectSettings,

	"GET /published": listPublished,

	"GET /activity": showActivity,
	"POST /undo":    undo,

	"GET /settings":             func(r *request) page { return r.redirect("/settings/devices") },
	"GET /settings/devices":     listDevices,
	"GET /settings/calendar":    listFeeds,
	"GET /settings/profile":     func(*request) page { return view.Profile() },
	"GET /settings/notes":       showNoteSettings,
	"POST /settings/checkboxes": previewCheckboxes,
	"GET /settings/reminders":   showReminders,
	"GET /settings/members":     listMembers,
	"GET /settings/transfer":    func(*request) page { return view.Transfer() },
	"GET /reference":            showReference,
}
