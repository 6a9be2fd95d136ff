package web

import (
	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/identity/session"
	"beryl/internal/serve/web/view"
)

func (r *request) members(group uuid.UUID) []session.Membership {
	members, err := r.me.Members(r.Context(), group)
	r.ok(err)
	return members
}

func listMembers(r *request) page {
	invitations, err := r.me.Invitations(r.Context())
	r.ok(err)
	return view.Members(r.members(r.me.WorkspaceID), invitations)
}

func setMember(r *request) page {
	return r.changed(r.me.SetMember(r.Context(), r.id("group"), r.Form.Get("email"), model.Role(r.Form.Get("role"))), view.Toast("Saved"))
}

func removeMember(r *request) page {
	email := r.Form.Get("email")
	if r.ok(r.me.RemoveMember(r.Context(), r.id("group"), email)) && email == r.me.Email {
		return r.redirect("/")
	}
	return r.changed(nil, view.Toast("Removed"))
}

func invite(r *request) page {
	return r.showInvitation(r.me.Invite(r.Context(), model.Role(r.Form.Get("role"))))
}

func share(r *request) page {
	return r.showInvitation(r.me.Share(r.Context(), r.id("project_id"), model.Role(r.Form.Get("role"))))
}

func (r *request) showInvitation(made session.Invitation, err error) page {
	return r.changed(err, view.Invitation(r.BaseURL.String()+made.Path, made.Link))
}

func uninvite(r *request) page {
	return r.changed(r.me.Uninvite(r.Context(), r.id("id")), view.Toast("The link no longer works"))
}

func renameWorkspace(r *request) page {
	r.ok(r.me.RenameWorkspace(r.Context(), r.Form.Get("name")))
	return r.redirect("/settings/members")
}
