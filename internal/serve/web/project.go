package web

import (
	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

func listProjects(r *request) page {
	return view.Projects(run(r, operation.GetProjects, model.GetProjectsInput{}).Projects)
}

func (r *request) project() model.Project {
	return run(r, operation.GetProject, model.ProjectInput{ProjectID: r.pathID()})
}

func showProject(r *request) page {
	id, ofEach := new(r.pathID()), new(15)
	planned := model.TasksListInput{ProjectID: id, Limit: ofEach, Status: new(model.TaskStatusPlanned), Order: new(model.TaskOrderScheduled)}
	return view.Project(view.Contents{
		Project:  r.project(),
		Planned:  run(r, operation.TasksList, planned),
		Inbox:    run(r, operation.TasksList, model.TasksListInput{ProjectID: id, Limit: ofEach, Status: new(model.TaskStatusInbox)}),
		Notes:    run(r, operation.NotesList, model.NotesListInput{ProjectID: id, Limit: ofEach, Order: new(model.NoteOrderUpdated)}),
		Routines: run(r, operation.RoutinesList, model.RoutinesListInput{ProjectID: id, Limit: ofEach}),
	})
}

func showProjectSettings(r *request) page {
	project := r.project()
	return view.ProjectSettings(project, r.members(&project.ProjectID), r.members(nil))
}
