package importer

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
)

// Item is a thing to import, which a later import must know again.
type Item struct {
	Kind model.Kind
	// Path is the same in each import. Label is how the report names the item.
	Path, Label string
	// Spellings are the path as other systems would store its accents.
	Spellings []string
	// Name is a file's, or a folder's with a slash after it.
	Name string
	// Digest is of the content, as the source has it.
	Digest []byte
	// Exported is set if it comes from an export, whose records may be this workspace's own.
	Exported *Stamp

	// origins are the candidates, best first. isOwn is true if it is an export of a record that is here.
	origins []Origin
	isOwn   bool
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

// OriginOf returns nil for an item that is new. Another vault's file stands for it only if the two are the same.
func (im *Import) OriginOf(item *Item) *Origin {
	if last := len(item.origins) - 1; item.isOwn && bytes.Equal(item.origins[last].Digest, item.Digest) {
		return &item.origins[last] // it is as Beryl wrote it, so it brings nothing
	}
	for _, origin := range item.origins {
		isAnyVaults := item.Name == "" || item.isOwn
		isShared := !origin.Trashed && (item.isFolder() || bytes.Equal(origin.Digest, item.Digest))
		if origin.Source == im.Source || isAnyVaults || isShared {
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
	im.Remark(model.RemarkTypeUpdated, item.Label, "It has changed since the last import.")
}

// ErrEdited is the conflict of an item that has changed on both sides.
var ErrEdited = fault.Obstacle("It has changed both in the source and in Beryl. Beryl's version is kept.")

// HasNews reports whether an item has changes for its record. If not, it has been counted or remarked on.
func (im *Import) HasNews(item *Item, origin *Origin) bool {
	switch {
	case bytes.Equal(origin.Digest, item.Digest):
		im.report.Unchanged++
	case origin.Trashed:
		im.Remark(model.RemarkTypeConflict, item.Label, "It has changed in the source, and been deleted in Beryl. It stays in the trash.")
	default:
		return true
	}
	return false
}
