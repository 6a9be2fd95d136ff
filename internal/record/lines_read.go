package record

import (
	"context"
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/tree"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/taskline"
)

// sheet is one note that is being settled with its tasks.
type sheet struct {
	*Lining
	call      *op.Call
	isDecided bool
	written   map[uuid.UUID]*db.Task

	note   db.Note
	stored db.GetNoteTasksRow
	choice taskline.Choice
	// lines are the note's checkboxes that are tasks, and others has the rest.
	lines  []*line
	others map[string]bool
	// known are the tasks that a line can be. The first few were listed as its lines. texts has the box of each.
	known  []db.ListTasksOfNoteRow
	texts  []string
	listed int
	// imported are those that an import made of a line which has not changed since.
	imported []uuid.UUID
	// locked are those of them that have to change.
	locked map[uuid.UUID]Record

	changes []*Change
}

// line is a checkbox that is a task.
type line struct {
	markdown.TaskLine
	above *line
	id    uuid.UUID
	// known is its place among the sheet's, or -1.
	known int
	// change is nil if its task stays as it is. text is what Box becomes, and is empty if the line goes.
	change *Change
	text   string
	// added are the tasks whose lines go above it.
	added []*db.Task
}

func (s *sheet) settle(ctx context.Context, id uuid.UUID) error {
	var mayChange bool
	err := s.call.WithTrash(ctx, func() (err error) {
		if mayChange, err = s.load(ctx, id); mayChange && err == nil {
			err = s.pair(ctx)
		}
		return err
	})
	if err != nil || !mayChange {
		return err
	}
	return s.apply(ctx)
}

// load reports false of a note that is gone or read-only.
func (s *sheet) load(ctx context.Context, id uuid.UUID) (bool, error) {
	notes, err := s.call.DB.LockNotes(ctx, []uuid.UUID{id})
	if len(notes) == 0 {
		return false, err
	}
	s.note = notes[0]
	if err := Notes.Of(&s.note).Authorize(ctx, s.call); fault.IsRefusal(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	stored, err := s.call.DB.GetNoteTasks(ctx, id)
	if err != nil {
		return false, err
	}
	s.stored = append(stored, db.GetNoteTasksRow{})[0]
	tasks, err := s.call.DB.ListTasksOfNote(ctx, id)
	s.sort(tasks)
	s.findLines()
	return true, err
}

// sort puts the listed tasks first. Of the others it keeps those in the note's project, so that none gets other readers.
func (s *sheet) sort(tasks []db.ListTasksOfNoteRow) {
	places := make(map[uuid.UUID]int, len(tasks))
	for i, task := range tasks {
		places[task.ID] = i
	}
	for _, id := range s.stored.TaskIDs {
		if i, isThere := places[id]; isThere && tasks[i].Line != nil {
			s.known = append(s.known, tasks[i])
			delete(places, id)
		}
	}
	s.listed = len(s.known)
	for _, task := range tasks {
		if _, isSpare := places[task.ID]; isSpare && (tree.Same(task.ProjectID, s.note.ProjectID) || task.Line != nil && !task.IsTrashed) {
			s.known = append(s.known, task)
		}
	}
	for _, task := range s.known {
		s.texts = append(s.texts, optional.Or("[ ] ", task.Line))
	}
}

func (s *sheet) ownTag() *string {
	if tag, isChosen := s.ownTags[s.note.ID]; isChosen {
		return &tag
	}
	return s.stored.OwnTag
}

func (s *sheet) findLines() {
	s.choice = taskline.Choice{Mode: s.settings.Mode, Tag: s.settings.Tag}
	switch own := s.ownTag(); {
	case s.note.DeletedAt != nil || taskline.IsTemplate(s.note.Folders, s.settings.Templates):
		s.choice.Mode = model.CheckboxModeNone
	case own != nil && *own == "":
		s.choice.Mode = model.CheckboxModeAll
	case own != nil:
		s.choice = taskline.Choice{Mode: model.CheckboxModeTagged, Tag: *own}
	}
	if s.choice.Mode == model.CheckboxModeNone && s.listed == 0 {
		return
	}
	wasTask := make(map[string]bool, s.listed)
	for i, text := range s.texts[:s.listed] {
		wasTask[text] = !s.known[i].IsTrashed && !s.asksAgain && s.choice.Mode != model.CheckboxModeNone
	}
	boxes := markdown.TaskLines(s.note.Body)
	s.others = map[string]bool{}
	nearest := make([]*line, len(boxes)+1) // the line that each box is or is nested in, after that of no box
	for i, box := range boxes {
		if nearest[i+1] = nearest[box.Under+1]; len(s.lines) < limit.TaskLines.Max && (wasTask[box.Box] || s.choice.Takes(box.Box)) {
			nearest[i+1] = &line{TaskLine: box, above: nearest[box.Under+1], text: box.Box}
			s.lines = append(s.lines, nearest[i+1])
		} else {
			s.others[box.Box] = true
		}
	}
}

// pair finds each line's task, and locks the tasks that differ from their lines or have none.
func (s *sheet) pair(ctx context.Context) (err error) {
	boxes := make([]string, len(s.lines))
	for i, each := range s.lines {
		boxes[i] = each.Box
	}
	if err := s.describePlainTasks(ctx, boxes); err != nil {
		return err
	}
	isPaired := make([]bool, len(s.known))
	var ids []uuid.UUID
	for i, known := range taskline.Match(s.texts, s.listed, boxes, s.others) {
		each := s.lines[i]
		if each.known = known; known < 0 {
			each.id = op.NewID()
			continue
		}
		task := s.known[known]
		_, isWritten := s.written[task.ID]
		each.id, isPaired[known] = task.ID, true
		if isWritten || task.IsTrashed || optional.Or("", task.Line) != each.Box || !tree.Same(task.ParentID, each.parent()) || !tree.Same(task.ProjectID, s.note.ProjectID) {
			ids = append(ids, task.ID)
		}
	}
	for i, task := range s.known {
		if !isPaired[i] && task.Line != nil && !task.IsTrashed {
			ids = append(ids, task.ID)
		}
	}
	if ids != nil {
		s.locked, err = Tasks.lockAll(ctx, s.call, ids)
	}
	return err
}

// parent passes over lines that go.
func (l *line) parent() *uuid.UUID {
	for above := l.above; above != nil; above = above.above {
		if above.text != "" {
			return &above.id
		}
	}
	return nil
}

// describePlainTasks gives a text to the tasks that name the note and are no lines, so that a line can adopt one.
// One that an import made of a line which is still there gets that line, since only the task can have changed.
func (s *sheet) describePlainTasks(ctx context.Context, boxes []string) error {
	var ids []uuid.UUID
	places := map[uuid.UUID]int{}
	for i, task := range s.known {
		if task.Line == nil {
			ids, places[task.ID] = append(ids, task.ID), i
		}
	}
	if ids == nil || slices.Equal(boxes, s.texts[:s.listed]) {
		return nil
	}
	tasks, err := s.call.DB.GetTasks(ctx, ids)
	if err != nil {
		return err
	}
	for _, task := range tasks {
		s.texts[places[task.ID]] = LineOf(task, s.call.Caller.Zone)
	}
	byDigest := map[[sha256.Size]byte]string{}
	for _, box := range boxes {
		mark, text, _ := strings.Cut(box[len("["):], "]")
		byDigest[sha256.Sum256([]byte(mark+strings.TrimSpace(text)))] = box
	}
	origins, err := s.call.DB.ListImportedDigests(ctx, ids)
	for _, origin := range origins {
		var digest [sha256.Size]byte
		copy(digest[:], origin.Digest)
		if box, isThere := byDigest[digest]; isThere {
			s.texts[places[origin.RecordID]], s.imported = box, append(s.imported, origin.RecordID)
		}
	}
	return err
}
