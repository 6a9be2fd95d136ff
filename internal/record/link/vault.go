package link

import (
	"math"
	"path"
	"strings"
)

// Vault finds files as Obsidian does, which knows nothing of ids. It has each path under its key,
// with a slash before it, and under each end of that.
type Vault map[string][]string

// Add takes a file's path.
func (v Vault) Add(file string) {
	for end, more := "/"+Key(file), true; more; _, end, more = strings.Cut(end, "/") {
		v[end] = append(v[end], file)
	}
}

// Find returns the file that a link's key names from another file. It is empty unless that is sure.
func (v Vault) Find(key, from string) (file string) {
	beside := Key(path.Join("/", path.Dir(from), key+".md"))
	tries := []string{"/" + key, beside, key}
	if isRelative(key) {
		tries = []string{beside}
	}
	for _, try := range tries {
		least := math.MaxInt
		for _, found := range v[try] {
			if depth := strings.Count(found, "/"); depth < least {
				file, least = found, depth
			} else if depth == least {
				file = ""
			}
		}
		if v[try] != nil {
			break
		}
	}
	return file
}
