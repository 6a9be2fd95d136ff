package record

import (
	"slices"
	"time"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// compare finds the fields that the change changes.
func (c *Change) compare() {
	var before history.Fields
	if !c.isNew() {
		before = c.Before.Fields()
	}
	c.fields = history.Diff(before, c.After.Fields())
}

// giveVersion numbers and dates the record, and puts the change in the history.
func (c *Change) giveVersion(call *op.Call) {
	at := c.After.columns()
	wasWrittenInCall := at.updatedAt != nil && at.updatedAt.Equal(call.Now)
	for _, date := range []*time.Time{at.createdAt, at.updatedAt} {
		if date != nil && (date.IsZero() || date == at.updatedAt && !c.isNew()) {
			*date = call.Now
		}
	}
	isSideEffect := c.cause == relinked || c.cause == followed
	if isSideEffect && wasWrittenInCall && !c.isNew() && !c.trashes() && !c.restores() && c.amend(call) {
		return
	}
	record := call.Record
	if isSideEffect && (!wasWrittenInCall || c.After.Kind() == model.KindTask) { // undo passes over a task that follows, so its order does not matter
		record = call.RecordSideEffect
	}
	add := func(fields map[string]history.Change, undoes history.Undoes) {
		*at.version++
		record(history.Entry{Kind: c.After.Kind(), RecordID: c.After.ID(), ProjectID: *at.project, Version: *at.version, Fields: fields, Undoes: undoes})
	}
	if !c.trashes() && !c.restores() {
		add(c.fields, c.Undoes)
		return
	}
	// Going in or out of the trash is a version of its own.
	if len(c.fields) > 0 {
		add(c.fields, nil)
	}
	crossing := history.Change{From: true}
	if c.trashes() {
		crossing = history.Change{To: true}
	}
	add(map[string]history.Change{history.Deleted: crossing}, c.Undoes)
}

// amend folds the change into the version that the call has just made, as when a renamed note links to itself.
func (c *Change) amend(call *op.Call) bool {
	entries := call.Unsaved()
	at := slices.IndexFunc(entries, func(entry history.Entry) bool {
		_, crossesTrash := entry.Fields[history.Deleted]
		return entry.RecordID == c.Before.ID() && entry.Kind == c.Before.Kind() && entry.Version == c.Before.Version() && !crossesTrash
	})
	if at >= 0 {
		entries[at].Fields = c.Before.Fields().State().Before(entries[at].Fields).ChangesTo(c.After.Fields().State())
	}
	return at >= 0
}
