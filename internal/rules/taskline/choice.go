package taskline

import (
	"slices"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/textfold"
)

// Choice says which checkboxes are tasks.
type Choice struct {
	Mode model.CheckboxMode
	// Tag is that of the mode tagged.
	Tag string
}

// usualTag marks a line that has no field.
const usualTag = "task"

// Takes reports whether a box is a task.
func (c Choice) Takes(box string) bool {
	switch c.Mode {
	case model.CheckboxModeAll:
		return true
	case model.CheckboxModeTagged:
		return strings.Contains(box, "#") && Read(box).HasTag(c.Tag)
	case model.CheckboxModeMarked:
		if !mayHaveFields(box) && !strings.Contains(box, "#") {
			return false
		}
		line := Read(box)
		return line.HasTag(usualTag) || slices.ContainsFunc(line.Fields, func(each Field) bool { return each.Name != Other })
	default:
		return false
	}
}

// Keep adds the tag to a box that would otherwise no longer be a task, as when its only date has been cleared.
func (c Choice) Keep(box string) string {
	switch {
	case c.Takes(box) || c.Mode == model.CheckboxModeNone:
		return box
	case c.Mode == model.CheckboxModeTagged:
		return Read(box).tagged(c.Tag).Box
	default:
		return Read(box).tagged(usualTag).Box
	}
}

// IsTemplate reports whether a note in some folders is a template: one is called Templates, or they start with a path.
func IsTemplate(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(name string) bool { return strings.EqualFold(strings.Trim(name, "_0123456789.- "), "templates") }) ||
		path != "" && strings.HasPrefix(textfold.Case(strings.Join(folders, "/")+"/"), textfold.Case(path+"/"))
}
