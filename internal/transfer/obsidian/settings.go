package obsidian

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/go-json-experiment/json"

	"beryl/gen/document"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/feature/settings"
	"beryl/internal/op/argument"
	"beryl/internal/rules/markdown"
)

const (
	dailySettingsFile = ".obsidian/daily-notes.json"
	tasksSettingsFile = ".obsidian/plugins/obsidian-tasks-plugin/data.json"
)

// readSettings reports false if the vault has no such file, as most do not. It remarks on one that cannot be used.
func (im *vaultImport) readSettings(name string, into any) bool {
	file, err := im.vault.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	if err = json.UnmarshalRead(io.LimitReader(file, int64(limit.Base.Max)), into); err != nil {
		im.Remark(model.RemarkTypeSkipped, name, "It is not JSON as Obsidian writes it.")
	}
	return err == nil
}

func (im *vaultImport) takeDailySettings(ctx context.Context) error {
	var found struct {
		Folder   *string `json:"folder"`
		Format   *string `json:"format"`
		Template *string `json:"template"`
	}
	if !im.readSettings(dailySettingsFile, &found) {
		return nil
	}
	set := model.DailySettings{Folder: found.Folder, Format: found.Format, Template: found.Template, ProjectID: im.Project}
	return im.Refused(dailySettingsFile, settings.AdoptDaily(ctx, im.Call, set))
}

// takeCheckboxSettings takes those of an export, or else those of the Tasks plugin and the folder of either plugin for templates.
func (im *vaultImport) takeCheckboxSettings(ctx context.Context) error {
	var found struct {
		Filter    string `json:"globalFilter"`
		Query     string `json:"globalQuery"`
		Folder    string `json:"folder"`
		Templater string `json:"templates_folder"`
	}
	for _, name := range []string{tasksSettingsFile, ".obsidian/templates.json", ".obsidian/plugins/templater-obsidian/data.json"} {
		im.readSettings(name, &found)
	}
	set := model.CheckboxSettings{Mode: model.CheckboxModeMarked, GlobalQuery: optional.UnlessZero(found.Query), Templates: optional.UnlessZero(cmp.Or(found.Folder, found.Templater))}
	if name, isTag := strings.CutPrefix(strings.TrimSpace(found.Filter), "#"); isTag && markdown.IsTag(name) {
		set.Mode, set.Tag, im.globalFilter = model.CheckboxModeTagged, &name, name
	} else if found.Filter != "" {
		im.Remark(model.RemarkTypeSkipped, tasksSettingsFile, "Its global filter is no tag, and Beryl can go only by a tag.")
	}
	if set = optional.Or(set, im.manifest.Checkboxes); set == (model.CheckboxSettings{Mode: model.CheckboxModeMarked}) {
		return nil
	}
	set, err := argument.Checked[model.CheckboxSettings](document.CheckboxSettings, set)
	if err == nil {
		err = settings.AdoptCheckboxes(ctx, im.Call, set)
	}
	return im.Refused(tasksSettingsFile, err)
}
