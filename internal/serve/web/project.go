package web

import (
	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

func listProjects(r *request) page {
	return view.Projects(run[model.ProjectList](r, operation.GetProjects, nil).Projects)
}

func (r *request) project() model.Project {
	return run[model.Project](r, operation.GetProject, args{"project_id": r.PathValue("id")})
}

func showProject(r *request) page {
	const ofEach = 15
	within := func(filter args) args {
		filter["project_id"], filter["limit"] = r.PathValue("id"), ofEach
		return filter
	}
	return view.Project(view.Contents{
		Project:  r.project(),
		Planned:  run[model.TaskList](r, operation.TasksList, within(args{"status": model.TaskStatusPlanned, "order": model.TaskOrderScheduled})),
		Inbox:    run[model.TaskList](r, operation.TasksList, within(args{"status": model.TaskStatusInbox})),
		Notes:    run[model.NoteList](r, operation.NotesList, within(args{"order": model.NoteOrderUpdated})),
		Routines: run[model.RoutineList](r, operation.RoutinesList, within(args{})),
	})
}

func showProjectSettings(r *request) page {
	project := r.project()
	return view.ProjectSettings(project, r.members(project.ProjectID), r.members(r.me.WorkspaceID))
}
