// Package view is the web app's HTML. It runs no operation.
package view

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/identity/session"
	"beryl/internal/serve/mcp"
	"beryl/internal/serve/rest"
)

// The REST API is served again under APIMount, for the app's scripts and with its cookie.
const (
	APIMount = "/app"
	API      = APIMount + rest.Prefix
)

// Frame is what every page knows.
type Frame struct {
	// Me is nil before signing in.
	Me        *session.Person
	URL, Base *url.URL
	// Now is in the person's zone.
	Now   time.Time
	Flash Done
	// Cursor is where the feed stood before the page was read.
	Cursor string
}

// Done is a write that has succeeded. Change is nil if it changed nothing.
type Done struct {
	// IsForSync is true of a token that was made for a folder.
	IsForSync bool
	Operation string
	Change    *uuid.UUID
	// Reply is nil on the page after.
	Reply any
	// SetsDate is true if the form had a task's day, time or deadline.
	SetsDate bool
}

type frameKey struct{}

// Into makes the frame known to the components that are rendered with a context.
func (f Frame) Into(ctx context.Context) context.Context {
	return context.WithValue(ctx, frameKey{}, f)
}

func frame(ctx context.Context) Frame { return ctx.Value(frameKey{}).(Frame) }

func me(ctx context.Context) *session.Person { return frame(ctx).Me }

func param(ctx context.Context, name string) string { return frame(ctx).URL.Query().Get(name) }

// here is this page from its start, with one parameter changed.
func here(ctx context.Context, name, value string) string {
	query := frame(ctx).URL.Query()
	query.Del("cursor")
	query.Set(name, value)
	return frame(ctx).URL.Path + "?" + query.Encode()
}

func withQuery(path, name, value string) string {
	return path + "?" + url.Values{name: {value}}.Encode()
}

// PathOf is a record's page.
func PathOf(kind model.Kind, id uuid.UUID) string {
	switch kind {
	case model.KindNote, model.KindTask, model.KindRoutine, model.KindProject:
		return "/" + string(kind) + "s/" + id.String()
	case model.KindPublication:
		return PathOf(model.KindNote, id) + "/publish"
	case model.KindFile:
		return API + "/files/" + id.String() + "/content"
	default:
		return withQuery("/activity", "record_id", id.String())
	}
}

// WorkspaceParameter names the workspace in a query.
const WorkspaceParameter = "workspace"

// PathIn is PathOf for a record that may be a file. A page is looked for in all of a person's workspaces, and a file is not.
func PathIn(workspace uuid.UUID, kind model.Kind, id uuid.UUID) string {
	if kind == model.KindFile {
		return withQuery(PathOf(kind, id), WorkspaceParameter, workspace.String())
	}
	return PathOf(kind, id)
}

// IsBase is true of a file that holds a query in the format of Obsidian's Bases.
func IsBase(kind model.Kind, title string) bool {
	return kind == model.KindFile && strings.HasSuffix(strings.ToLower(title), ".base")
}

// PageOf is PathIn, but for a base it is the page that draws it.
func PageOf(workspace uuid.UUID, kind model.Kind, id uuid.UUID, title string) string {
	if IsBase(kind, title) {
		return "/bases/" + id.String()
	}
	return PathIn(workspace, kind, id)
}

// TagPath is the page that lists a tag's notes.
func TagPath(tag string) string { return withQuery("/notes", "tag", tag) }

// mcpAddress is the one that an assistant connects to.
func mcpAddress(ctx context.Context) string { return frame(ctx).Base.String() + mcp.Path }

func notePath(id uuid.UUID) string { return PathOf(model.KindNote, id) }

func mayEdit(ctx context.Context, project *uuid.UUID) bool { return me(ctx).MayEdit(project) }

func editableProjects(ctx context.Context) []session.Membership {
	return slices.DeleteFunc(me(ctx).Projects(), func(own session.Membership) bool { return own.Role == model.RoleViewer })
}

func groupName(ctx context.Context, id uuid.UUID) string {
	own, _ := me(ctx).In(id)
	return own.Name
}

// projectName is empty for none.
func projectName(ctx context.Context, id *uuid.UUID) string {
	if id == nil {
		return ""
	}
	return groupName(ctx, *id)
}

// idParam is nil if the address has no such id.
func idParam(ctx context.Context, name string) *uuid.UUID {
	if id, err := uuid.Parse(param(ctx, name)); err == nil {
		return &id
	}
	return nil
}

func current(is bool) templ.Attributes {
	if is {
		return templ.Attributes{"aria-current": "page"}
	}
	return nil
}

// elementID has a dot, which the id of a note's heading cannot.
func elementID(name string) string { return "app." + name }
