package file

import (
	"context"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/record/tree"
)

// freeName numbers a name that is taken, as in "shot 1.png". A link could never lead to the second of
// two files with one path, so names in the file's own place always count, and if asked all others too.
func freeName(ctx context.Context, call *op.Call, name string, place tree.Place, anywhere bool) (string, error) {
	const roomForNumber = 8
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	if utf8.RuneCountInString(name)+roomForNumber > limit.Title.Max {
		stem, extension = fmt.Sprintf("%.*s", limit.Title.Max/2, stem), fmt.Sprintf("%.*s", limit.Title.Max/2-roomForNumber, extension)
	}
	if err := call.LockNames(ctx, op.LockFileNames, map[string]bool{link.Key(name): true}); err != nil {
		return "", err
	}
	keys, err := call.DB.ListFileNames(ctx, db.ListFileNamesParams{Stem: link.Key(stem), Anywhere: anywhere, ParentID: place.Parent, ProjectID: place.Project})
	taken := make(map[string]bool, len(keys))
	for _, key := range keys {
		taken[key] = true
	}
	for number := 1; taken[link.Key(name)]; number++ {
		name = fmt.Sprintf("%s %d%s", stem, number, extension)
	}
	return name, err
}
