package foldersync

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"net/url"
	"path"
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
)

// fetch writes the server's content of some records, which are in their places or have none yet.
func (r *round) fetch(ctx context.Context, wanted []*record) error {
	const mostNotes, mostBytes = 150, 4 << 20 // the ids must fit a proxy's limit for an address
	for done := 0; done < len(wanted); {
		r.Progress(done, len(wanted))
		some, size := wanted[done:done+1], 0
		for next := done + 1; !some[0].IsAttachment && next < len(wanted) && !wanted[next].IsAttachment && len(some) < mostNotes && size < mostBytes; next++ {
			some, size = wanted[done:next+1], size+wanted[next].Remote.Size
		}
		downloads, err := r.download(ctx, some)
		if err != nil {
			return err
		}
		for _, each := range downloads {
			if err := r.takeIn(each, len(wanted)); err != nil {
				r.fail(cmp.Or(each.File, r.places[each.ID].File), err)
			}
		}
		done += len(some)
	}
	r.Progress(len(wanted), len(wanted))
	return nil
}

// download is a record's content in a scratch file.
type download struct {
	*record
	entry   model.SyncEntry
	scratch string
	sketch  sketch
}

// download leaves out what has gone meanwhile.
func (r *round) download(ctx context.Context, some []*record) (downloads []download, err error) {
	if only := some[0]; only.IsAttachment {
		got := download{record: only, entry: *only.Remote}
		err := r.server.stream(ctx, request{Operation: operation.FilesDownload.Operation, id: only.ID}, func(reply io.Reader) (err error) {
			hash := sha256.New()
			got.scratch, err = r.writeScratch(func(to io.Writer) error { _, err := io.Copy(io.MultiWriter(to, hash), reply); return err })
			if err == nil && digest(hash.Sum(nil)) != digestOf(only.Remote) {
				return errors.New("a file has not arrived whole")
			}
			return err
		})
		if fault.Is(err, model.ErrorCodeNotFound) {
			return nil, nil
		}
		return []download{got}, err
	}
	query := url.Values{}
	for _, each := range some {
		query.Add("ids", each.ID.String())
	}
	var read model.SyncEntries
	if err := r.server.call(ctx, request{Operation: operation.SyncRead.Operation, query: query}, &read); err != nil {
		return nil, err
	}
	// The disk syncs many files in about the time of one.
	var writers errgroup.Group
	writers.SetLimit(32)
	read.Entries = slices.DeleteFunc(read.Entries, func(entry model.SyncEntry) bool { return !slices.Contains(some, r.Records[entry.ID]) })
	downloads = make([]download, len(read.Entries))
	for i, entry := range read.Entries {
		writers.Go(func() error {
			body := optional.Or("", entry.Body)
			entry.Body = nil
			scratch, err := r.writeScratch(func(to io.Writer) error { _, err := io.WriteString(to, body); return err })
			downloads[i] = download{r.Records[entry.ID], entry, scratch, sketchOf([]byte(body))}
			return err
		})
	}
	return downloads, writers.Wait()
}

func (r *round) takeIn(got download, among int) error {
	place := r.places[got.ID]
	name := cmp.Or(got.File, optional.Or(record{}, r.Records[optional.Or(uuid.Nil, place.Parent)]).Folder+path.Base(place.File))
	if got.File == "" {
		if err := r.makeWay(got.record, name); err != nil {
			return err
		}
		_ = r.root.Chtimes(got.scratch, time.Time{}, got.entry.UpdatedAt) // an edit gets the time of now, by which editors notice it
	}
	isReplaced, err := r.replace(got.record, got.scratch, name)
	if r.touch(name); !isReplaced || err != nil {
		return err
	}
	r.give(got.record, name)
	r.adoptPlace(got.record)
	// Its place stays as it was planned, until the feed tells of a newer one.
	got.Remote.Sha256, got.Remote.Version, got.Remote.UpdatedAt, r.hasActed = got.entry.Sha256, got.entry.Version, got.entry.UpdatedAt, true
	got.agree(got.sketch)
	r.tellOfOne("fetched", name, among)
	return nil
}
