package view

import (
	"fmt"

	"beryl/gen/model"
)

const outsideProjects = "every note, task, routine and file that is in no project, such as daily notes and the inbox"

var (
	workspaceOffers = map[model.Role]string{
		model.RoleGuest:  "see nothing but the projects that are shared afterwards.",
		model.RoleViewer: "read " + outsideProjects + ".",
		model.RoleEditor: "read, change and publish " + outsideProjects + ", and make projects.",
		model.RoleOwner:  "read, change and publish " + outsideProjects + ", make projects, and manage members and domains.",
	}
	projectOffers = map[model.Role]string{
		model.RoleViewer: "read all that is in %s, and see nothing else.",
		model.RoleEditor: "read and change all that is in %s, and see nothing else.",
		model.RoleOwner:  "read and change all that is in %s, rename or archive it, and see nothing else.",
	}
)

// offerOf says what the holder of an invitation gets. It goes on from "will".
func offerOf(invitation model.Invitation) string {
	switch {
	case invitation.ProjectID == nil:
		return workspaceOffers[invitation.Role]
	case invitation.ProjectName == nil:
		return fmt.Sprintf(projectOffers[invitation.Role], "one project")
	default:
		return fmt.Sprintf(projectOffers[invitation.Role], "the project “"+*invitation.ProjectName+"”")
	}
}
