package web

import (
	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

func (r *request) devices() model.DeviceList { return run(r, operation.TokenList, model.NoInput{}) }

func listDevices(r *request) page { return view.Devices(r.devices()) }

func listFeeds(r *request) page { return view.Feeds(r.devices().Calendars) }

// members returns those of a project, or of the workspace for nil.
func (r *request) members(project *uuid.UUID) []model.Member {
	return run(r, operation.MemberList, model.GroupInput{ProjectID: project}).Members
}

func listMembers(r *request) page {
	var open model.InvitationList
	if r.me.Owns(r.me.WorkspaceID) {
		open = run(r, operation.InvitationList, model.NoInput{})
	}
	return view.Members(r.members(nil), open.Invitations)
}

func showNoteSettings(r *request) page {
	return view.NoteSettings(run(r, operation.SettingsGet, model.NoInput{}))
}

func previewCheckboxes(r *request) page {
	asked := model.CheckboxSettingsInput{Mode: model.CheckboxMode(r.Form.Get("mode")), Tag: r.text("tag"), Templates: r.text("templates"), GlobalQuery: r.text("global_query")}
	dryRun := asked
	dryRun.DryRun = new(true)
	return view.CheckboxPreview(asked, run(r, operation.SettingsCheckboxes, dryRun))
}

func showReminders(r *request) page {
	return view.Reminders(run(r, operation.RemindersGet, model.NoInput{}))
}
