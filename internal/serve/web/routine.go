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

// nextTime returns when a clock next shows a time, unless that is tomorrow and not soon. Then the person is likelier late than planning ahead.
func nextTime(clock string, now time.Time) (time.Time, bool) {
	const soon = 12 * time.Hour
	next, err := time.ParseInLocation(time.DateOnly+"15:04", now.Format(time.DateOnly)+clock, now.Location())
	if err != nil || next.After(now) {
		return next, err == nil
	}
	next = next.AddDate(0, 0, 1)
	return next, next.Sub(now) <= soon
}

func startRoutine(r *request) page {
	asked := model.RoutinesStartInput{ID: r.pathID()}
	if clock := r.Form.Get("finish_by"); clock != "" {
		finish, isToCome := nextTime(clock, time.Now().In(r.me.Zone))
		if !isToCome {
			r.ok(fault.Refusal("%.5s has passed. Choose a later time to finish by, or leave it empty", clock))
			return nil
		}
		asked.FinishBy = new(finish.Format(time.RFC3339))
	}
	if run(r, operation.RoutinesStart, asked).Status != model.RunStatusRunning {
		return r.changed(view.Toast("There is no time for any step, so nothing is running"))
	}
	return r.changed(view.Toast("Started"))
}
