// Package settings keeps where daily notes go, which checkboxes are tasks, and each person's standing note for assistants.
package settings

import (
	"context"
	"strings"
	"time"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/moment"
)

// Get returns those that the caller may see.
func Get(ctx context.Context, call *op.Call, _ model.NoInput) (all model.Settings, err error) {
	if all.Daily, err = Daily(ctx, call); err != nil {
		return all, err
	}
	if all.Checkboxes, err = Checkboxes(ctx, call); err != nil {
		return all, err
	}
	standing, err := call.DB.GetStandingNote(ctx)
	if len(standing) > 0 {
		all.StandingNote = &model.Backlink{ID: standing[0].ID, Title: standing[0].Title}
	}
	return all, err
}

// Daily returns the workspace's. A caller who cannot see where they put the notes gets the defaults.
func Daily(ctx context.Context, call *op.Call) (model.DailySettings, error) {
	rows, err := call.DB.GetDailySettings(ctx)
	if len(rows) == 0 {
		return model.DailySettings{}, err
	}
	set := rows[0]
	return model.DailySettings{
		ProjectID: set.ProjectID, Folder: optional.UnlessZero(set.Folder), Format: optional.UnlessZero(set.Format), Template: optional.UnlessZero(set.Template),
	}, err
}

// SetDaily replaces them.
func SetDaily(ctx context.Context, call *op.LoginCall, in model.DailySettings) (model.Done, error) {
	return model.Done{}, call.AdministerWorkspace(ctx, func(admin *op.Admin) error { return storeDaily(ctx, admin.DB, call.Caller, in, true) })
}

// AdoptDaily takes a vault's, if an owner imports it and the workspace has none yet.
func AdoptDaily(ctx context.Context, call *op.Call, found model.DailySettings) error {
	if !ownsAll(call.Caller) {
		return nil
	}
	return storeDaily(ctx, call.Privileged, call.Caller, found, false)
}

func storeDaily(ctx context.Context, queries *db.Queries, caller *op.Caller, in model.DailySettings, replaces bool) error {
	set := db.SetDailySettingsParams{WorkspaceID: caller.WorkspaceID, ProjectID: in.ProjectID, Replaces: replaces}
	for field, text := range map[*string]*string{&set.Folder: in.Folder, &set.Format: in.Format, &set.Template: in.Template} {
		*field = strings.Trim(strings.ReplaceAll(optional.Or("", text), "\x00", ""), "/ ")
	}
	if err := checkFormat(set.Format); err != nil {
		return err
	}
	return queries.SetDailySettings(ctx, set)
}

// checkFormat refuses one that would give two days one note, or one day two.
func checkFormat(format string) error {
	if format == "" {
		return nil
	}
	day := time.Date(2027, time.March, 1, 0, 0, 0, 0, time.UTC)
	name := moment.Format(day, format)
	for _, other := range []time.Time{day.AddDate(0, 0, 1), day.AddDate(0, 0, 7), day.AddDate(0, 1, 0), day.AddDate(1, 0, 0)} {
		if moment.Format(other, format) == name {
			return fault.Invalid("format", "would give different days the same name. It needs a year, a month and a day, as in YYYY-MM-DD.")
		}
	}
	if moment.Format(day.Add(13*time.Hour+time.Minute+time.Second), format) != name || len(name) > limit.Title.Max {
		return fault.Invalid("format", "would give one day names such as %s. Put words in square brackets, and leave the time out.", fault.Excerpt(name))
	}
	return nil
}

// SetStanding chooses the caller's standing note, or none.
func SetStanding(ctx context.Context, call *op.LoginCall, in model.StandingInput) (model.Done, error) {
	caller := call.Caller
	return model.Done{}, call.AdministerWorkspace(ctx, func(admin *op.Admin) error {
		if in.ID == nil {
			return admin.DB.ClearStandingNote(ctx, caller.WorkspaceID, caller.UserID)
		}
		set, err := admin.DB.SetStandingNote(ctx, db.SetStandingNoteParams{WorkspaceID: caller.WorkspaceID, UserID: caller.UserID, NoteID: *in.ID, IsGuest: caller.Projects != nil})
		if err == nil && set == 0 {
			return fault.NotFound("id", model.KindNote)
		}
		return err
	})
}
