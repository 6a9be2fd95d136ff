package web

import (
	"time"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

func listRoutines(r *request) page {
	return view.Routines(run(r, operation.RoutinesList, model.RoutinesListInput{ProjectID: r.optionalID("project_id"), Cursor: r.text("cursor")}))
}

func showRoutine(r *request) page {
	return view.Routine(run(r, operation.RoutinesGet, model.RoutineInput{ID: r.pathID()}))
}

func editRoutine(r *request) page {
	return view.RoutineEditor(run(r, operation.RoutinesGet, model.RoutineInput{ID: r.pathID()}))
}

// startRoutine takes a time of day to finish by, which is the next one to come.
func startRoutine(r *request) page {
	asked := model.RoutinesStartInput{ID: r.pathID()}
	if clock := r.Form.Get("finish_by"); clock != "" {
		day := time.Now().In(r.me.Zone)
		if clock <= day.Format("15:04") {
			day = day.AddDate(0, 0, 1)
		}
		asked.FinishBy = new(day.Format(time.DateOnly) + "T" + clock)
	}
	run(r, operation.RoutinesStart, asked)
	return r.changed(view.Toast("Started"))
}
