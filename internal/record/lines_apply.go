package record

import (
	"cmp"
	"context"
	"slices"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/remind"
	"beryl/internal/rules/tag"
	"beryl/internal/rules/taskline"
)

// apply has each side take what has changed on the other. Where both have changed, the line wins.
func (s *sheet) apply(ctx context.Context) error {
	var ticked []*line
	for _, each := range s.lines {
		if before := s.locked[each.id]; before != nil {
			delete(s.locked, each.id)
			isTicked, err := s.merge(each, before)
			if err != nil {
				return err
			} else if isTicked {
				ticked = append(ticked, each)
			}
		}
	}
	for _, each := range s.lines {
		if each.known < 0 {
			ticked = s.create(each, ticked)
		}
		if each.change != nil {
			task := rowOf[db.Task](each.change.After)
			task.ParentID, task.ProjectID, task.Line = each.parent(), s.note.ProjectID, &each.text
			s.changes = append(s.changes, each.change)
		}
	}
	for _, each := range ticked {
		if err := s.addNext(ctx, each); err != nil {
			return err
		}
	}
	last, err := s.placeTheRest()
	if err != nil {
		return err
	}
	if err := s.saveTasks(ctx); err != nil {
		return err
	}
	return s.saveNote(ctx, last)
}

// merge reports whether the line has completed a task that repeats.
func (s *sheet) merge(l *line, stored Record) (isTicked bool, err error) {
	before, isWritten := s.written[l.id]
	change := &Change{Before: stored, After: stored.Copy(), cause: followed}
	task, zone := rowOf[db.Task](change.After), s.call.Caller.Zone
	if isWritten && stored.IsTrashed() && s.texts[l.known] == l.Box {
		l.text = ""
		return false, nil
	}
	wasOpen, isAdopted, agreed := task.CompletedAt == nil, task.Line == nil, taskline.Read(s.texts[l.known]).Values()
	if isAdopted && !slices.Contains(s.imported, l.id) { // the line wins only with what it has
		agreed = taskline.Values{}
	} else if stored.IsTrashed() || before != nil && before.DeletedAt != nil { // it may have changed on its way to the trash
		has := ValuesOf(*task, zone)
		agreed.Title, agreed.Priority, agreed.Due, agreed.Scheduled, agreed.Repeat, agreed.IsDone = has.Title, has.Priority, has.Due, has.Scheduled, has.Repeat, has.IsDone
	}
	l.change = change.SetTrashed(s.call, false)
	takeValues(task, agreed, taskline.Read(l.Box).Values(), zone, s.call.Now)
	if isAdopted {
		s.Outcome.Adopted++
	}
	if before != nil && !sameDates(*before, *task) || !sameDates(*rowOf[db.Task](stored), *task) {
		restartSeries(task)
	}
	if isWritten || isAdopted {
		l.text, err = s.rewrite(l.Box, before, task)
	}
	return wasOpen && task.CompletedAt != nil && task.Repeat != nil && !isAdopted && !stored.IsTrashed(), err
}

// rewrite gives a box what has changed in its task since before, or for nil all that differs. The task then takes the title and tags as the box reads.
func (s *sheet) rewrite(box string, before, task *db.Task) (string, error) {
	zone, has := s.call.Caller.Zone, taskline.Read(box).Values()
	from, to := has, ValuesOf(*task, zone)
	if before != nil {
		from = ValuesOf(*before, zone)
	}
	if to.Repeat == wordingOf(has, zone) {
		to.Repeat = has.Repeat
	}
	text, err := taskline.Rewrite(box, from, to)
	if to.Title = has.Title; err != nil && before == nil { // nobody is there to be told
		text, err = taskline.Rewrite(box, from, to)
	}
	text = s.choice.Keep(text)
	read := taskline.Read(text).Values()
	task.Title, task.Tags = read.Title, tag.Union(task.Tags, read.Tags)
	if !read.IsDone && has.IsDone {
		task.Tags = withoutTags(task.Tags, withoutTags(has.Tags, read.Tags))
	}
	return text, err
}

// create makes a new line's task. It is the next of one that has been ticked if it has that title, and it returns the others.
func (s *sheet) create(l *line, ticked []*line) []*line {
	read, zone := taskline.Read(l.Box), s.call.Caller.Zone
	task, from, to := db.Task{PageID: &s.note.ID}, taskline.Values{}, read.Values()
	if at := slices.IndexFunc(ticked, func(done *line) bool { return !to.IsDone && done.change.After.Title() == to.Title }); at >= 0 {
		done := *rowOf[db.Task](ticked[at].change.After)
		task, from = Anew(done), taskline.Read(ticked[at].Box).Values()
		task.PreviousID, ticked = &done.ID, slices.Delete(ticked, at, at+1)
		if was, is := dates.Day(cmp.Or(from.Due, from.Scheduled)), dates.Day(cmp.Or(to.Due, to.Scheduled)); was != nil && is != nil {
			task.Reminders = remind.Later(task.Reminders, zone, int(is.Sub(*was).Hours())/24)
		}
	}
	takeValues(&task, from, to, zone, undated)
	if task.ID = l.id; task.PreviousID != nil {
		restartSeries(&task)
	} else if day := dates.Day(read.Day(taskline.Created)); day != nil {
		task.CreatedAt = dates.FromWall(*day, zone)
	}
	l.change = &Change{After: Tasks.Of(&task), cause: followed}
	return ticked
}

// addNext does what the plugin would have done, had it ticked the line.
func (s *sheet) addNext(ctx context.Context, l *line) error {
	done := *rowOf[db.Task](l.change.After)
	next, err := NextTask(ctx, s.call, done)
	if next == nil || s.IsVerbatim || slices.ContainsFunc(s.lines, func(other *line) bool { return other.text == *next.Line }) {
		return err
	}
	next.ID, l.added = op.NewID(), append(l.added, next)
	text, err := s.rewrite(*next.Line, nil, next)
	next.Line, s.changes = &text, append(s.changes, &Change{After: Tasks.Of(next), cause: followed})
	return err
}

// placeTheRest deals with the live tasks that have no line. One that the call has made or restored gets
// one, above the task before it or else among those that it returns. The others follow their lines to the trash.
func (s *sheet) placeTheRest() (last []*db.Task, err error) {
	for i, known := range s.known {
		stored := s.locked[known.ID]
		if stored == nil || stored.IsTrashed() {
			continue
		}
		change := &Change{Before: stored, After: stored.Copy(), cause: followed}
		task := rowOf[db.Task](change.After)
		before, isWritten := s.written[known.ID]
		wantsLine := isWritten && (before == nil || before.DeletedAt != nil) && !s.isDecided
		isStillThere := isWritten && !s.isDecided && s.others[s.texts[i]]
		switch s.changes = append(s.changes, change); {
		case isStillThere && i < s.listed, wantsLine && s.choice.Mode == model.CheckboxModeNone: // its line is no task any more, but somebody uses it
			task.Line = nil
		case wantsLine:
			text, err := s.rewrite(*task.Line, nil, task)
			if task.Line = &text; err != nil {
				return nil, err
			}
			if at := slices.IndexFunc(s.lines, func(l *line) bool { return l.text != "" && tree.Same(&l.id, task.PreviousID) }); at >= 0 {
				s.lines[at].added = append(s.lines[at].added, task)
			} else {
				last = append(last, task)
			}
		default:
			change.SetTrashed(s.call, true)
		}
	}
	return last, nil
}
