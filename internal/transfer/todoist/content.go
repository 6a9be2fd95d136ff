package todoist

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
)

var (
	// labelOrLiteral also finds links and code, so that an @ inside those is passed over.
	labelOrLiteral = regexp.MustCompile("`[^`]*`" + `|\[[^\]]*\]\([^)]*\)|(?:^|\s)@([^\s@]+)`)
	attachment     = regexp.MustCompile(`\[\[file (\{.*?\})\]\]`)
	linkText       = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "\n", " ")
	linkTarget     = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "\n", "")
)

// splitLabels parts a task's CONTENT into its title and its labels.
func splitLabels(content string) (title string, labels []string) {
	title = labelOrLiteral.ReplaceAllStringFunc(content, func(found string) string {
		if name := labelOrLiteral.FindStringSubmatch(found)[1]; name != "" {
			labels = append(labels, name)
			return ""
		}
		return found
	})
	return cmp.Or(strings.TrimSpace(title), content, "Untitled"), labels
}

// linkFiles turns the attachments in a comment into links, and returns their names.
func linkFiles(comment string) (linked string, names []string) {
	linked = attachment.ReplaceAllStringFunc(comment, func(found string) string {
		var file struct {
			Name string `json:"file_name"`
			URL  string `json:"file_url"`
		}
		if json.Unmarshal([]byte(attachment.FindStringSubmatch(found)[1]), &file) != nil || file.URL == "" {
			return found
		}
		names = append(names, cmp.Or(file.Name, file.URL))
		return "[" + linkText.Replace(names[len(names)-1]) + "](" + linkTarget.Replace(file.URL) + ")"
	})
	return linked, names
}
