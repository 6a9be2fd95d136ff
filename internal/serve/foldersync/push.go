package foldersync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
)

// push sends the outgoing changes, many in each request.
func (r *round) push(ctx context.Context) error {
	for _, each := range r.clashes {
		if err := r.keepBoth(each); err != nil {
			return err
		}
	}
	const mostItems, mostBytes = 500, 2 << 20
	var b batch
	for i, c := range r.outgoing {
		isUpload := c.IsAttachment && c.isEdited
		if size := optional.Or(content{}, r.Files[c.File]).Stamp.Size; isUpload || len(b.changes) == mostItems || c.isEdited && b.bytes+size > mostBytes {
			if err := r.send(ctx, &b); err != nil {
				return err
			}
			r.Progress(i, len(r.outgoing))
		}
		if !isUpload {
			r.add(&b, c)
		} else if err := r.upload(ctx, c); err != nil {
			return err
		}
	}
	defer r.Progress(len(r.outgoing), len(r.outgoing))
	return r.send(ctx, &b)
}

type batch struct {
	changes []*change
	items   []model.SyncItem
	bytes   int64
}

// add leaves a change for the next round if its file has changed again, or its folder could not be made.
func (r *round) add(b *batch, c *change) {
	item := model.SyncItem{ID: optional.UnlessZero(c.ID), Moves: optional.UnlessZero(c.isMoved || c.Remote == nil), Delete: optional.UnlessZero(c.deleted != "")}
	if id, wasHere := r.Deleted[c.File]; wasHere && c.ID == uuid.Nil && r.Records[id] == nil {
		item.ID = &id
	}
	if c.parent != nil && item.Moves != nil {
		if at := slices.IndexFunc(b.changes, func(other *change) bool { return other.record == c.parent }); at >= 0 {
			item.ParentItem = &at
		} else if item.ParentID = &c.parent.ID; c.parent.ID == uuid.Nil {
			return
		}
	}
	if c.Remote == nil && c.parent == nil {
		item.ProjectID = optional.UnlessZero(c.home)
	}
	if c.isRenamed {
		item.Name = new(c.path()[len(folderOf(c.path())):])
	}
	if c.Base.Digest != (digest{}) {
		item.BaseSha256, item.BaseVersion = new(c.Base.Digest.String()), optional.UnlessZero(c.Base.Version)
	}
	if c.isEdited {
		read, text, err := r.read(c.File)
		if err != nil || read.Digest != r.Files[c.File].Digest {
			r.hasActed = true
			return
		}
		c.sent, c.text, c.Sent, b.bytes = read, string(text), read.Digest, b.bytes+read.Stamp.Size
		if item.Body = &c.text; c.Base.Text != nil {
			item.Base = &c.Base.Text[0]
		}
	}
	b.changes, b.items = append(b.changes, c), append(b.items, item)
}

func (r *round) send(ctx context.Context, b *batch) error {
	sent := *b
	if *b = (batch{}); len(sent.items) == 0 {
		return nil
	}
	var reply model.SyncOutcomes
	err := r.server.call(ctx, request{Operation: operation.SyncPush.Operation, body: model.SyncPushInput{Items: sent.items, ProjectID: r.Project}}, &reply)
	if refusal, isOfAll := refusalOfItems(err); isOfAll {
		for _, c := range sent.changes {
			reply.Outcomes = append(reply.Outcomes, model.SyncOutcome{Refusal: refusal, Entry: c.Remote})
		}
	} else if err != nil {
		return err
	} else if len(reply.Outcomes) != len(sent.changes) {
		return fmt.Errorf("%w: its answer has %d outcomes for %d items", errUnreachable, len(reply.Outcomes), len(sent.changes))
	}
	for i, c := range sent.changes {
		if err := r.conclude(c, reply.Outcomes[i]); err != nil {
			return err
		}
	}
	return nil
}

// refusalOfItems reports whether an error is about what was sent, so that the rest of the round can go on.
func refusalOfItems(err error) (*model.Error, bool) {
	refusal, refused := errors.AsType[*fault.Error](err)
	if !refused || refusal.Reply.Error == model.ErrorCodeUnauthorized || refusal.Reply.Error == model.ErrorCodeUnknownWorkspace {
		return nil, false
	}
	return &refusal.Reply, true
}

// upload sends an attachment, which takes the place of the record that it had.
func (r *round) upload(ctx context.Context, c *change) error {
	query := url.Values{"name": {path.Base(c.File)}}
	if c.parent != nil {
		c.home = uuid.Nil
	}
	for name, id := range map[string]uuid.UUID{"parent_id": optional.Or(record{}, c.parent).ID, "project_id": cmp.Or(r.ProjectID, c.home), "replaces": c.ID} {
		if id != uuid.Nil {
			query.Set(name, id.String())
		}
	}
	if c.sent = r.Files[c.File]; c.parent != nil && c.parent.Remote == nil {
		return nil
	}
	var outcome model.SyncOutcome
	err := r.server.call(ctx, request{Operation: operation.SyncUpload.Operation, query: query, upload: func() (io.ReadCloser, error) { return r.root.Open(c.File) }}, &outcome)
	if refusal, isRefused := refusalOfItems(err); isRefused {
		outcome = model.SyncOutcome{Refusal: refusal, Entry: c.Remote}
	} else if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return r.conclude(c, outcome)
}

// plainly has, for a person, the refusals that are worded for a program.
var plainly = map[model.ErrorCode]string{
	model.ErrorCodeInsufficientScope: "The token may not do that. Settings → Devices makes one for a folder.",
	model.ErrorCodeReadOnly:          "Its project is archived or disabled.",
	model.ErrorCodeNotFound:          "Its folder or its project is gone from Beryl.",
}

// conclude takes what has come of a change. apply then takes back a move or a delete that was refused, as it would follow any difference.
func (r *round) conclude(c *change, outcome model.SyncOutcome) error {
	r.hasActed = true
	name, entry, refusal := c.path(), outcome.Entry, outcome.Refusal
	isGone := refusal != nil && refusal.Error == model.ErrorCodeNotFound && optional.Or("", refusal.Field) != "project_id"
	if refusal != nil {
		refusal.Message = cmp.Or(plainly[refusal.Error], refusal.Message)
	}
	// It may have been made private, and must then not come back for all to see.
	if isGone && c.Remote == nil && c.ID != uuid.Nil && c.sent != nil && !c.isRenamed && optional.Or("", refusal.Field) == "id" {
		r.refused[name] = c.sent.Digest
		r.warn(name, "Beryl has erased this note, or no longer shows it to this token, so your edit stays only here. Rename the file to send it as a new note.")
		return nil
	} else if c.Remote != nil && c.deleted == "" && c.isRenamed && refusal == nil {
		r.tellOfOne("renamed", c.Name+" → "+name, len(r.outgoing))
	}
	if delete(r.Deleted, c.File); c.deleted != "" && entry == nil {
		r.rememberDeleted(c.record)
	}
	if entry == nil || entry.ID != c.ID {
		delete(r.Records, c.ID)
		r.planned = nil
	}
	if entry != nil {
		c.ID, r.Records[entry.ID] = entry.ID, c.record
		r.learn(c.record, entry)
		c.Parent, c.Name = optional.Or(record{}, c.parent).ID, c.stem()
	} else {
		c.ID, c.Remote = uuid.Nil, nil // the next round takes what is on disk for new
	}
	switch {
	case c.deleted != "" && entry != nil:
		c.File, c.Folder, c.Base = "", "", base{}
		r.tell("kept", name+": "+optional.Or(model.Error{}, refusal).Message)
	case c.deleted != "":
		r.tell("deleted", name)
	case refusal != nil && c.sent != nil && entry != nil && digestOf(entry) == c.sent.Digest, refusal != nil && c.sent == nil && entry != nil:
		r.tell("kept", name+" goes back: "+refusal.Message)
	case isGone: // so is its folder, and the feed will say so
	case refusal != nil && c.sent != nil && entry == nil && !c.IsAttachment && optional.Or("", refusal.Field) == "body": // as in an import
		r.Files[c.File].IsNote, r.flawed[c.sent.Digest] = false, true
		r.tell("kept", name+" as a file, not as a note: "+refusal.Message)
	case refusal != nil:
		r.refused[name] = optional.Or(content{}, c.sent).Digest
		r.warn(name, refusal.Message)
	case entry == nil:
	case outcome.Clash != nil:
		return r.keepBoth(c.record)
	case c.sent != nil:
		if c.agree(c.sent.Sketch); digestOf(entry) != c.sent.Digest && !c.IsAttachment {
			c.Base.Digest, c.Base.Version, c.Base.Text = c.sent.Digest, 0, []string{c.text}
		}
		r.tellOfOne("sent", name, len(r.outgoing))
	default:
		r.tellOfOne("sent", name, len(r.outgoing))
	}
	c.text = ""
	return nil
}

// tellOfOne leaves a long job to Progress.
func (f *Folder) tellOfOne(verb, name string, among int) {
	const many = 100
	if among <= many {
		f.tell(verb, name)
	}
}

// keepBoth gives the disk's text a name of its own. The next round sends that as a new note, and apply fetches the server's.
func (r *round) keepBoth(each *record) error {
	name := each.File
	copied, err := r.moveAside(name, time.Now().Format("conflict 2006-01-02"))
	if errors.Is(err, fs.ErrNotExist) { // the next round finds where it has gone
		return nil
	} else if err == nil {
		if each.Remote.ParentID == nil && each.Remote.ProjectID != nil {
			r.Homes[copied] = *each.Remote.ProjectID
		}
		each.File, each.Base, r.hasActed = "", base{}, true
		r.tell("conflict", name+" was changed on both sides. This folder's is now "+copied)
	}
	return err
}
