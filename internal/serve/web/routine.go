package web

import (
	"time"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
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

// startRoutine takes a time of day to finish by. One that has passed means tomorrow only if that is soon, as it is just before midnight.
func startRoutine(r *request) page {
	const soon = 12 * time.Hour
	asked := model.RoutinesStartInput{ID: r.pathID()}
	if clock := r.Form.Get("finish_by"); clock != "" {
		now := time.Now().In(r.me.Zone)
		day := now
		if clock <= now.Format("15:04") {
			day = now.Add(soon)
		}
		if day != now && (day.Day() == now.Day() || clock > day.Format("15:04")) {
			r.ok(fault.Refusal("%.5s has passed. Choose a later time to finish by, or leave it empty", clock))
			return nil
		}
		asked.FinishBy = new(day.Format(time.DateOnly) + "T" + clock)
	}
	if run(r, operation.RoutinesStart, asked).Status != model.RunStatusRunning {
		return r.changed(view.Toast("There is no time for any step, so nothing is running"))
	}
	return r.changed(view.Toast("Started"))
}
