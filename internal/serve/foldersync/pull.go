package foldersync

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/vaultpath"
)

// page returns the feed's next, for which the server may wait some seconds.
func (f *Folder) page(ctx context.Context, cursor string, wait int) (page model.SyncChanges, err error) {
	query := url.Values{"limit": {"1000"}, "cursor": {cursor}, "wait": {strconv.Itoa(wait)}}
	if f.Project != nil {
		query.Set("project_id", f.Project.String())
	}
	return page, f.server.call(ctx, request{Operation: operation.SyncChanges.Operation, query: query}, &page)
}

// pull learns what has changed on the server: all of it, or nothing.
func (f *Folder) pull(ctx context.Context) error {
	var last model.SyncChanges
	changed, isWhole := map[uuid.UUID]*model.SyncEntry{}, f.Cursor == ""
	for last.Cursor, last.More = f.Cursor, true; last.More; {
		page, err := f.page(ctx, last.Cursor, 0)
		if last = page; err != nil {
			return err
		} else if f.Cursor != "" && page.WorkspaceID != f.WorkspaceID {
			return fmt.Errorf("%s is in step with another workspace; %s", f.Dir, startAfresh)
		} else if page.Reset {
			clear(changed)
			isWhole = true
		}
		for _, id := range page.Gone {
			changed[id] = nil
		}
		for i, entry := range page.Entries {
			changed[entry.ID] = &page.Entries[i]
		}
	}
	if f.Cursor != "" && last.Epoch != f.Epoch {
		f.followRestore(changed)
	}
	for id, each := range f.Records {
		if isWhole && changed[id] == nil {
			f.learn(each, nil)
		}
	}
	for id, entry := range changed {
		if f.Records[id] == nil && entry != nil {
			f.Records[id] = &record{ID: id, IsAttachment: entry.Type == model.KindFile}
		}
		if f.Records[id] != nil {
			f.learn(f.Records[id], entry)
		}
	}
	f.Cursor, f.WorkspaceID, f.Epoch = last.Cursor, last.WorkspaceID, last.Epoch
	return nil
}

// learn takes what the server has of a record now.
func (f *Folder) learn(r *record, entry *model.SyncEntry) {
	was := r.Remote
	if was == nil || entry == nil || !reflect.DeepEqual(placeOf(was), placeOf(entry)) {
		f.planned, f.hasNews = nil, true
	} else if was.Sha256 != entry.Sha256 {
		f.hasNews = true
	}
	r.Remote = entry
}

// followRestore is for a server that has gone back to a backup. What it has lost is new to it, not deleted, and its older texts are no edits.
func (f *Folder) followRestore(restored map[uuid.UUID]*model.SyncEntry) {
	f.Tell("The server has been restored from a backup. It gets again what this folder has that is newer.")
	for id, each := range f.Records {
		switch entry := restored[id]; {
		case entry == nil:
			delete(f.Records, id)
		case !entry.UpdatedAt.After(each.Base.At):
			each.Remote = entry
			each.agree(each.Base.Sketch)
		default:
			each.Base = base{}
		}
	}
	f.planned, f.hasNews = nil, true
}

// placeOf leaves out the empty folder of a note that has a file, since deleting such a folder changes no record.
func placeOf(entry *model.SyncEntry) *vaultpath.Entry {
	place := &vaultpath.Entry{
		ID: entry.ID, Parent: entry.ParentID, Title: entry.Title, Names: slices.Sorted(slices.Values(entry.Names)),
		IsAttachment: entry.Type == model.KindFile, IsEmpty: entry.Size == 0, WasFolder: optional.Or(false, entry.WasFolder),
	}
	if hasFile := slices.ContainsFunc(place.Names, func(name string) bool { return !strings.HasSuffix(name, "/") }); hasFile || !place.IsEmpty {
		place.WasFolder = false
		for i, name := range place.Names {
			if stem, isFolder := strings.CutSuffix(name, "/"); isFolder {
				place.Names[i] = stem + vaultpath.NoteSuffix
			}
		}
	}
	return place
}

// plan works out where the server's records belong. One whose parent has yet to be heard of stays where it is.
func (f *Folder) plan() {
	if f.planned != nil {
		return
	}
	var entries []*vaultpath.Entry
	for _, each := range f.Records {
		if each.Remote != nil {
			entries = append(entries, placeOf(each.Remote))
		}
	}
	slices.SortFunc(entries, func(a, b *vaultpath.Entry) int { return op.CompareIDs(a.ID, b.ID) })
	f.planned, f.places = []*vaultpath.Entry{}, make(map[uuid.UUID]*vaultpath.Entry, len(entries))
	for _, each := range vaultpath.Plan(entries, f.disk) {
		if each.File != "" && isPassing(path.Base(each.File)) || vaultpath.IsLitter(each.Title) {
			f.warn(cmp.Or(each.File, each.Folder), "Sync leaves such a name alone, so it stays only in Beryl.")
		} else if each.Parent == nil || f.places[*each.Parent] != nil {
			f.planned, f.places[each.ID] = append(f.planned, each), each
		}
	}
}
