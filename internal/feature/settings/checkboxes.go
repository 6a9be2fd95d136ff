package settings

import (
	"context"
	"strings"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/markdown"
)

// Checkboxes returns the workspace's. The folder and the query can name what a narrowed caller must not know of.
func Checkboxes(ctx context.Context, call *op.Call) (model.CheckboxSettings, error) {
	stored, err := record.CheckboxSettings(ctx, call)
	set := model.CheckboxSettings{Mode: stored.Mode, Tag: optional.UnlessZero(stored.Tag)}
	if call.Caller.Projects == nil {
		set.Templates, set.GlobalQuery = optional.UnlessZero(stored.Templates), optional.UnlessZero(stored.GlobalQuery)
	}
	return set, err
}

// SetCheckboxes replaces them, and has the notes that the caller can change follow. The others do when they are next written.
func SetCheckboxes(ctx context.Context, call *op.Call, in model.CheckboxSettingsInput) (model.CheckboxOutcome, error) {
	if !ownsAll(call.Caller) {
		return model.CheckboxOutcome{}, fault.New(model.ErrorCodeForbidden, "Only an owner of the workspace can do this.")
	}
	lines := record.Lines(call)
	lines.Outcome.DryRun = optional.Or(false, in.DryRun)
	err := call.Rehearse(ctx, lines.Outcome.DryRun, func() error {
		if err := storeCheckboxes(ctx, call, model.CheckboxSettings{Mode: in.Mode, Tag: in.Tag, Templates: in.Templates, GlobalQuery: in.GlobalQuery}); err != nil {
			return err
		} else if err := lines.AskAgain(ctx, call); err != nil {
			return err
		}
		return lines.Follow(ctx, call)
	})
	return lines.Outcome, err
}

// AdoptCheckboxes takes a vault's, if an owner imports it and the workspace has not settled on any.
func AdoptCheckboxes(ctx context.Context, call *op.Call, found model.CheckboxSettings) error {
	if hasChoice, err := call.Privileged.HasCheckboxChoice(ctx, call.Caller.WorkspaceID); err != nil || hasChoice || !ownsAll(call.Caller) {
		return err
	}
	return storeCheckboxes(ctx, call, found)
}

func ownsAll(caller *op.Caller) bool { return caller.Role == model.RoleOwner && caller.Projects == nil }

func storeCheckboxes(ctx context.Context, call *op.Call, in model.CheckboxSettings) error {
	set := db.SetCheckboxSettingsParams{
		WorkspaceID: call.Caller.WorkspaceID, Mode: in.Mode, Tag: strings.Trim(optional.Or("", in.Tag), "# "),
		Templates: strings.Trim(optional.Or("", in.Templates), "/ "), GlobalQuery: optional.Or("", in.GlobalQuery),
	}
	if set.Mode == model.CheckboxModeTagged && !markdown.IsTag(set.Tag) {
		return fault.Invalid("tag", "must be one that can be written as a #tag, since the mode is tagged.")
	}
	return call.Privileged.SetCheckboxSettings(ctx, set)
}
