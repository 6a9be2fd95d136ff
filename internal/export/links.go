package export

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/internal/link"
	"beryl/internal/markdown"
	"beryl/internal/op"
)

// index finds files as Obsidian does, which knows nothing of ids.
type index struct {
	byID map[uuid.UUID]*entry
	// byEnd has each file under the key of its path, with a slash before it, and under each end of that.
	byEnd map[string][]*entry
}

func newIndex(entries []*entry) index {
	found := index{map[uuid.UUID]*entry{}, map[string][]*entry{}}
	for _, each := range entries {
		if each.file == "" {
			continue
		}
		found.byID[each.ID] = each
		for end, more := "/"+link.Key(each.file), true; more; _, end, more = strings.Cut(end, "/") {
			found.byEnd[end] = append(found.byEnd[end], each)
		}
	}
	return found
}

// leadsTo reports whether a link's key is sure to name a file, from a note.
func (ix index) leadsTo(key string, from, target *entry) bool {
	here := link.Key(path.Join("/", path.Dir(from.file), key+noteSuffix))
	tries := []string{"/" + key, here, key}
	if strings.HasPrefix(key, "./") || strings.HasPrefix(key, "../") {
		tries = []string{here}
	}
	for _, try := range tries {
		if found := ix.byEnd[try]; found != nil {
			depth := func(e *entry) int { return strings.Count(e.file, "/") }
			rivals := func(other *entry) bool { return other != target && depth(other) <= depth(target) }
			return slices.Contains(found, target) && !slices.ContainsFunc(found, rivals)
		}
	}
	return false
}

// respell returns a note's text with each link naming the file that its target has become.
func (ix index) respell(ctx context.Context, call *op.Call, note *entry, body string) (text string, whole bool, err error) {
	links, err := call.DB.ListLinkTargets(ctx, note.ID)
	renaming := link.Renaming{Names: map[string]string{}}
	for _, each := range links {
		target := ix.byID[each.TargetID]
		if target == nil || ix.leadsTo(each.Written, note, target) {
			continue
		}
		name := target.file
		if ix.leadsTo(link.Key(path.Base(name)), note, target) {
			name = path.Base(name)
		}
		if bare := strings.TrimSuffix(name, noteSuffix); link.Key(bare) == link.Key(name) {
			name = bare
		}
		renaming.Names[each.Written] = name
	}
	if len(renaming.Names) == 0 {
		return body, true, err
	}
	if text, whole = markdown.Retarget(body, renaming.Of); !whole {
		text = body
	}
	return text, whole, nil
}
