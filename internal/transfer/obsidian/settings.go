package obsidian

import (
	"context"
	"io"

	"github.com/go-json-experiment/json"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/feature/settings"
)

const dailySettingsFile = ".obsidian/daily-notes.json"

// takeDailySettings remarks on settings that cannot be used, and goes on.
func (im *vaultImport) takeDailySettings(ctx context.Context) error {
	file, err := im.vault.Open(dailySettingsFile)
	if err != nil { // most vaults have none
		return nil
	}
	defer file.Close()
	var found struct {
		Folder   *string `json:"folder"`
		Format   *string `json:"format"`
		Template *string `json:"template"`
	}
	if err := json.UnmarshalRead(io.LimitReader(file, int64(limit.Query.Max)), &found); err != nil {
		im.Remark(model.RemarkTypeSkipped, dailySettingsFile, "It is not JSON as Obsidian writes it.")
		return nil
	}
	set := model.DailySettings{Folder: found.Folder, Format: found.Format, Template: found.Template, ProjectID: im.Project}
	return im.Refused(dailySettingsFile, settings.AdoptDaily(ctx, im.Call, set))
}
