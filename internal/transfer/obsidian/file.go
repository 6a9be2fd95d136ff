package obsidian

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/feature/file"
	"beryl/internal/op"
	"beryl/internal/transfer/importer"
)

var errChangedMeanwhile = errors.New("a file changed while it was being imported, so nothing was; import again")

// takeFile brings in an attachment, or a note that has a flaw. A file's content never changes, so a new one replaces it.
func (im *vaultImport) takeFile(ctx context.Context, in *folder, e *entry, flaw string) (err error) {
	if e.size > int64(limit.File.Max) {
		return fault.Over("", limit.File, "Keep it elsewhere.")
	}
	if e.Digest, err = im.read(e, func(io.Reader) error { return nil }); err != nil {
		return unreadable(err)
	}
	e.Kind = model.KindFile
	if err := im.storeNotes(ctx); err != nil { // Sync may store origins, which need their notes
		return err
	}
	id, err := im.Sync(ctx, &e.Item, func(over *importer.Origin) (uuid.UUID, int, error) {
		place, err := im.placeIn(ctx, in, e)
		if err == nil && over != nil {
			err = im.discard(ctx, over, flaw)
		}
		if err == nil {
			err = im.storeNotes(ctx) // its folder may be new
		}
		if err != nil {
			return uuid.Nil, 0, err
		}
		made := db.File{
			ID: op.NewID(), ParentID: place.Parent, ProjectID: place.Project, Name: e.title(e.Name), Size: int(e.size), Sha256: e.Digest,
			CreatedAt: e.created(), UpdatedAt: e.modified,
		}
		stored, err := im.read(e, func(content io.Reader) error {
			_, err := file.Store(ctx, im.Call, made, content)
			return err
		})
		if err == nil && !bytes.Equal(stored, e.Digest) {
			err = errChangedMeanwhile
		}
		if flaw != "" {
			im.Remark(model.RemarkTypeKept, e.Label, "It is kept as a file, not as a note. %s", flaw)
		}
		return made.ID, 1, err
	})
	if id != nil {
		im.match(e, *id)
	}
	return err
}

// read lends a file's content, and returns the digest of all of it.
func (im *vaultImport) read(e *entry, use func(io.Reader) error) ([]byte, error) {
	content, err := im.vault.Open(e.path)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	digest := sha256.New()
	if err := use(io.TeeReader(content, digest)); err != nil {
		return nil, err
	}
	_, err = io.Copy(digest, content)
	return digest.Sum(nil), err
}

// discard moves to the trash the file that another replaces.
func (im *vaultImport) discard(ctx context.Context, old *importer.Origin, flaw string) error {
	if old.Kind != model.KindFile {
		return fault.Obstacle("It has changed in the source, and can no longer be a note. Beryl's version is kept. " + flaw)
	}
	if public, err := im.Call.DB.AnyFileIsPublic(ctx, []uuid.UUID{old.RecordID}); err != nil {
		return err
	} else if public {
		return fault.Obstacle("It has changed in the source, and a public page serves Beryl's version. That is kept.")
	}
	_, err := file.Delete(ctx, im.Call, model.FileInput{ID: old.RecordID})
	return err
}
