package web

import (
	"time"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

func listRoutines(r *request) page {
	return view.Routines(run[model.RoutineList](r, operation.RoutinesList, r.with(args{}, "project_id", "cursor")))
}

func showRoutine(r *request) page {
	return view.Routine(run[model.Routine](r, operation.RoutinesGet, r.record()))
}

func editRoutine(r *request) page {
	return view.RoutineEditor(run[model.Routine](r, operation.RoutinesGet, r.record()))
}

// startRoutine takes a time of day to finish by, which is the next one to come.
func startRoutine(r *request) page {
	asked := r.record()
	if clock := r.Form.Get("finish_by"); clock != "" {
		day := time.Now().In(r.me.Zone)
		if clock <= day.Format("15:04") {
			day = day.AddDate(0, 0, 1)
		}
		asked["finish_by"] = day.Format(time.DateOnly) + "T" + clock
	}
	run[model.Run](r, operation.RoutinesStart, asked)
	return r.changed(nil, view.Toast("Started"))
}
