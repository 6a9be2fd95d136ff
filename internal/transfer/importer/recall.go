package importer

import (
	"context"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
)

const recalledAtOnce = 500

// Recall looks up what earlier imports made of some items.
func (im *Import) Recall(ctx context.Context, items ...*Item) error {
	if len(items) == 0 {
		return nil
	}
	return im.Call.WithTrash(ctx, func() error {
		exported, err := im.findOwn(ctx, items)
		if err != nil {
			return err
		}
		imported, err := im.findImported(ctx, items)
		namesakes := map[string][]*Item{}
		for _, item := range items {
			if item.Kind == model.KindTask && item.Exported == nil {
				namesakes[item.Path] = append(namesakes[item.Path], item)
				continue
			}
			for _, path := range item.paths() {
				item.origins = append(item.origins, imported[path]...)
			}
			if item.isOwn {
				item.origins = append(item.origins, exported[item])
			}
		}
		for path, tasks := range namesakes {
			pair(tasks, imported[path])
		}
		return err
	})
}

func (item *Item) paths() []string { return append([]string{item.Path}, item.Spellings...) }

// findOwn returns, for the items that were exported from records here, those records as they were then.
// Such an item gets a path of its own, so that it is never held against the vault that its record came from.
func (im *Import) findOwn(ctx context.Context, items []*Item) (map[*Item]Origin, error) {
	byID, found := map[uuid.UUID]*Item{}, map[*Item]Origin{}
	for _, item := range items {
		if item.Exported != nil {
			byID[item.Exported.ID] = item
		}
	}
	for ids := range slices.Chunk(slices.Collect(maps.Keys(byID)), recalledAtOnce) {
		records, err := im.Call.DB.ListStandings(ctx, ids)
		if err != nil {
			return nil, err
		}
		for _, record := range records {
			if record.Standing == 0 || im.IsElsewhere(record.ProjectID) {
				continue
			}
			item := byID[record.ID]
			version := optional.Or(0, item.Exported.Version)
			digest, _ := hex.DecodeString(optional.Or("", item.Exported.Digest)) // one that is spoilt matches nothing
			item.Path, item.Spellings, item.isOwn = fmt.Sprint("export ", record.ID, " ", version), nil, true
			found[item] = Origin{
				RecordID: record.ID, Kind: record.Kind, ProjectID: record.ProjectID, Digest: digest, Latest: record.Version,
				Trashed: record.Trashed, Edited: record.Version != version && record.Standing != version,
			}
		}
	}
	return found, nil
}

// findImported returns origins by their paths: those of live records first, then of newer ones, then of later versions.
func (im *Import) findImported(ctx context.Context, items []*Item) (map[string][]Origin, error) {
	paths, found := map[string]string{}, map[string][]Origin{}
	var keys [][]byte
	for _, item := range items {
		for _, path := range item.paths() {
			if key := im.Key(path); paths[string(key)] == "" {
				paths[string(key)], keys = path, append(keys, key)
			}
		}
	}
	for some := range slices.Chunk(keys, recalledAtOnce) {
		origins, err := im.Call.DB.ListOrigins(ctx, some)
		if err != nil {
			return nil, err
		}
		for _, origin := range origins {
			path := paths[string(origin.Key)]
			found[path] = append(found[path], origin)
		}
	}
	return found, nil
}

// pair shares out records among tasks that have one title. Those that are unchanged find theirs first, and the rest go in order.
// If records are left over, those are the oldest.
func pair(tasks []*Item, origins []Origin) {
	origins = slices.CompactFunc(origins, func(a, b Origin) bool { return a.RecordID == b.RecordID })
	slices.SortFunc(origins, func(a, b Origin) int { return op.CompareIDs(a.RecordID, b.RecordID) })
	byDigest, taken := map[string][]Origin{}, map[uuid.UUID]bool{}
	for _, origin := range origins {
		byDigest[string(origin.Digest)] = append(byDigest[string(origin.Digest)], origin)
	}
	for _, task := range tasks {
		if same := byDigest[string(task.Digest)]; len(same) > 0 {
			task.origins, byDigest[string(task.Digest)], taken[same[0].RecordID] = same[:1], same[1:], true
		}
	}
	left := slices.DeleteFunc(origins, func(origin Origin) bool { return taken[origin.RecordID] })
	changed := slices.DeleteFunc(tasks, func(task *Item) bool { return task.origins != nil })
	for i, origin := range left[max(0, len(left)-len(changed)):] {
		changed[i].origins = []Origin{origin}
	}
}
