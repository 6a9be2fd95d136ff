package obsidian

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/text/unicode/norm"

	"beryl/internal/op"
	"beryl/internal/rules/vaultpath"
)

// recognise finds the earlier import that this one goes on from. Mistaking another vault for it would
// overwrite notes, so the two must share most of the paths of each, or have one name and share most of the smaller's.
func (im *vaultImport) recognise(ctx context.Context) error {
	const atOnce = 1000
	var keys [][]byte
	shared := map[uuid.UUID]int{}
	compare := func() error {
		counts, err := im.Call.DB.CountOriginsBySource(ctx, keys)
		for _, each := range counts {
			shared[each.Source] += each.Count
		}
		keys = nil
		return err
	}
	named := uuid.NewSHA1(im.Call.Caller.UserID, im.Key(im.name))
	im.Source = op.NewID()
	return im.Call.WithTrash(ctx, func() error {
		err := fs.WalkDir(im.vault, ".", func(path string, entry fs.DirEntry, unreadable error) error {
			switch {
			case unreadable != nil, entry.IsDir() && path != "." && (vaultpath.IsHidden(entry.Name()) || im.isLitter(path)):
				return fs.SkipDir
			case entry.Type().IsRegular() && !im.isLitter(path):
				if im.files, keys = im.files+1, append(keys, im.keysOf(path)...); len(keys) >= atOnce {
					return compare()
				}
			}
			return nil
		})
		if err = cmp.Or(err, compare()); err != nil {
			return err
		}
		if theirs, err := im.Call.DB.CountFilesOfSource(ctx, named); err != nil {
			return err
		} else if im.name != "" && (theirs == 0 || 2*shared[named] > min(theirs, im.files)) {
			im.Source = named
		}
		for _, source := range slices.SortedFunc(maps.Keys(shared), op.CompareIDs) {
			count := shared[source]
			if theirs, err := im.Call.DB.CountFilesOfSource(ctx, source); err != nil {
				return err
			} else if 2*count > max(theirs, im.files) && count > shared[im.Source] {
				im.Source = source
			}
		}
		return nil
	})
}

func (im *vaultImport) keysOf(path string) (keys [][]byte) {
	for _, spelling := range append(im.spellingsOf(path), path) {
		keys = append(keys, im.Key(spelling))
	}
	return keys
}

// spellingsOf returns a path with its accents composed or decomposed, unless that is another file's.
func (im *vaultImport) spellingsOf(path string) (others []string) {
	for _, other := range []string{norm.NFC.String(path), norm.NFD.String(path)} {
		if other == path {
			continue
		} else if _, err := fs.Stat(im.vault, strings.TrimSuffix(other, "/")); err != nil {
			others = append(others, other)
		}
	}
	return others
}
