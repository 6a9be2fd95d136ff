package intake

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/fault"
	"beryl/internal/tree"
)

// Item is a thing to import, which a later import must know again.
type Item struct {
	Kind model.Kind
	// Path is the same in each import. Label is how the report names the item.
	Path, Label string
	// Name is a file's, or a folder's with a slash after it.
	Name string
	// Digest is of the content, as the source has it.
	Digest []byte
	// Exported is set if it comes from an export, whose records may be this workspace's own.
	Exported *Stamp

	origins []Origin
}

// Stamp is what an export says of a record as it was then.
type Stamp struct {
	ID      uuid.UUID
	Version *int
	Digest  *string
}

// Origin is the record that an item became, and how that has fared.
type Origin = db.ListOriginsRow

// Digest is that of some text, or of a value's JSON.
func Digest(content any) []byte {
	digest := sha256.New()
	if text, isText := content.(string); isText {
		_, _ = io.WriteString(digest, text)
	} else if err := json.NewEncoder(digest).Encode(content); err != nil {
		panic(err) // every caller gives plain data
	}
	return digest.Sum(nil)
}

func (item *Item) isFolder() bool { return strings.HasSuffix(item.Name, "/") }

// Key is how a path is stored.
func (im *Import) Key(path string) []byte { return Digest(fmt.Sprint(im.Project, " ", path)) }

// Recall looks up what earlier imports made of some items.
func (im *Import) Recall(ctx context.Context, items ...*Item) error {
	const atOnce = 500
	return im.Call.WithTrash(ctx, func() error {
		for some := range slices.Chunk(items, atOnce) {
			if err := im.recallImported(ctx, some); err != nil {
				return err
			}
			if err := im.recallExported(ctx, some); err != nil {
				return err
			}
		}
		return nil
	})
}

func (im *Import) recallImported(ctx context.Context, items []*Item) error {
	byKey, keys := map[string]*Item{}, make([][]byte, len(items))
	for i, item := range items {
		keys[i] = im.Key(item.Path)
		byKey[string(keys[i])] = item
	}
	origins, err := im.Call.DB.ListOrigins(ctx, keys)
	for _, origin := range origins {
		item := byKey[string(origin.Key)]
		item.origins = append(item.origins, origin)
	}
	return err
}

func (im *Import) recallExported(ctx context.Context, items []*Item) error {
	byID := map[uuid.UUID]*Item{}
	for _, item := range items {
		if item.Exported != nil {
			byID[item.Exported.ID] = item
		}
	}
	if len(byID) == 0 {
		return nil
	}
	records, err := im.Call.DB.ListStandings(ctx, slices.Collect(maps.Keys(byID)))
	for _, record := range records {
		item := byID[record.ID]
		version := edit.Value(0, item.Exported.Version)
		importedSince := slices.ContainsFunc(item.origins, func(origin Origin) bool { return origin.Version > version })
		if importedSince || record.Standing == 0 || im.Project != nil && !tree.Same(record.ProjectID, im.Project) {
			continue
		}
		digest, _ := hex.DecodeString(edit.Value("", item.Exported.Digest)) // one that is spoilt matches nothing
		item.origins = []Origin{{
			RecordID: record.ID, Kind: record.Kind, Source: im.Source, Digest: digest, Latest: record.Version,
			Trashed: record.Trashed, Edited: record.Version != version && record.Standing != version,
		}}
	}
	return err
}

// OriginOf returns nil for an item that is new. Another vault's file stands for it only if the two are the same.
func (im *Import) OriginOf(item *Item) *Origin {
	for _, origin := range item.origins {
		isShared := item.Name == "" || !origin.Trashed && (item.isFolder() || bytes.Equal(origin.Digest, item.Digest))
		if origin.Source == im.Source || isShared {
			return &origin
		}
	}
	return nil
}

// Remember notes that a version of a record is as an item is.
func (im *Import) Remember(item *Item, id uuid.UUID, version int) {
	o := &im.origins
	o.RecordIDs, o.Versions, o.Kinds = append(o.RecordIDs, id), append(o.Versions, version), append(o.Kinds, string(item.Kind))
	o.Keys, o.Names, o.Digests = append(o.Keys, im.Key(item.Path)), append(o.Names, item.Name), append(o.Digests, append([]byte{}, item.Digest...))
}

// Created is Remember for a new record, which also counts in the report.
func (im *Import) Created(item *Item, id uuid.UUID, version int) {
	im.Remember(item, id, version)
	countIn(&im.report.Created, item)
}

// Updated is Remember for a record that has taken an item's changes.
func (im *Import) Updated(item *Item, id uuid.UUID, version int) {
	im.Remember(item, id, version)
	countIn(&im.report.Updated, item)
}

// ErrEdited is the conflict of an item that has changed on both sides.
var ErrEdited = fault.Obstacle("It has changed both here and in Beryl. Beryl's version is kept.")

// HasNews reports whether an item has changes for its record. If not, it has been counted or remarked on.
func (im *Import) HasNews(item *Item, origin *Origin) bool {
	switch {
	case bytes.Equal(origin.Digest, item.Digest):
		im.report.Unchanged++
	case origin.Trashed:
		im.Remark(model.RemarkTypeConflict, item.Label, "It has changed here, and been deleted in Beryl. It stays in the trash.")
	default:
		return true
	}
	return false
}
