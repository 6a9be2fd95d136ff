package link

import (
	"slices"

	"github.com/google/uuid"

	"beryl/internal/op"
	"beryl/internal/record/tree"
)

// Node is a note or a file as links see it.
type Node struct {
	ID             uuid.UUID
	Place          tree.Place
	Title          string
	Aliases, Links []string
	// IsEmpty is true of a note with no body, which may be only a folder.
	IsEmpty, IsTrashed bool
}

func (n *Node) keys() []string { return append(Keys(n.Aliases), Key(n.Title), fullKey(n.Title)) }

// Pending is what a call has stored that links have yet to follow. The zero value is nothing.
type Pending struct {
	// undone are the changes that the call takes back, oldest first, if it is an undo.
	undone []uuid.UUID

	texts    map[uuid.UUID]*text
	subjects map[uuid.UUID]*subject
	// given are the targets that links which have yet to be bound must get.
	given map[linkID][]target
	// names are those to lock: exclusively if what they mean has changed, and otherwise shared.
	names map[string]bool
	// mayBeStale is true once a link may have a target that its text does not name.
	mayBeStale bool
}

type linkID struct {
	note uuid.UUID
	key  string
}

// text is a note whose links have changed: from those that the table has to those that its body has now.
type text struct {
	stored, written []string
	isNew           bool
}

// subject is a changed note or file. The links to it, and to any of its names, must be checked again.
type subject struct {
	// keys are all that it has answered to in the call.
	keys []string
	// formerTitle is the one that it had before the call.
	formerTitle string
	isNew       bool
	// hasMoved is true if its path has changed, and startsElsewhere if its own links now start from somewhere else.
	hasMoved, startsElsewhere bool
}

// Undoes says that the call takes some changes back.
func (p *Pending) Undoes(changes []uuid.UUID) {
	p.undone = slices.SortedFunc(slices.Values(changes), op.CompareIDs)
}

// IsEmpty reports whether Bind has nothing to do.
func (p *Pending) IsEmpty() bool { return len(p.texts)+len(p.subjects) == 0 }

func (p *Pending) prepare() {
	if p.texts == nil {
		p.texts, p.subjects, p.given, p.names = map[uuid.UUID]*text{}, map[uuid.UUID]*subject{}, map[linkID][]target{}, map[string]bool{}
	}
}

// Add takes a record that has been stored. before is nil for a new one.
func (p *Pending) Add(before, after *Node) {
	p.prepare()
	if before == nil {
		p.subjectOf(after).isNew = true
		p.addText(after.ID, nil, after.Links, true)
		return
	}
	p.addText(after.ID, before.Links, after.Links, false)
	hasNewParent, isRestored := !tree.Same(before.Place.Parent, after.Place.Parent), before.IsTrashed && !after.IsTrashed
	startsElsewhere := hasNewParent || isRestored || !tree.Same(before.Place.Project, after.Place.Project)
	if !startsElsewhere && before.Title == after.Title && slices.Equal(before.Aliases, after.Aliases) &&
		before.IsEmpty == after.IsEmpty && before.IsTrashed == after.IsTrashed {
		return
	}
	p.subjectOf(before)
	if hasNewParent || before.Title != after.Title {
		p.Moved(after, startsElsewhere)
	} else if p.subjectOf(after); startsElsewhere {
		p.startsElsewhere(after)
	}
	p.mayBeStale = p.mayBeStale || isRestored
}

// Moved takes a record whose path has changed, also if only by a change to a note above it.
func (p *Pending) Moved(node *Node, startsElsewhere bool) {
	p.prepare()
	p.subjectOf(node).hasMoved, p.mayBeStale = true, true
	if startsElsewhere || slices.ContainsFunc(node.Links, isRelative) { // two folders can have one path
		p.startsElsewhere(node)
	}
}

func (p *Pending) startsElsewhere(node *Node) {
	p.subjects[node.ID].startsElsewhere = true
	for _, key := range Keys(node.Links) {
		p.share(key)
	}
}

func (p *Pending) subjectOf(node *Node) *subject {
	if p.subjects[node.ID] == nil {
		p.subjects[node.ID] = &subject{formerTitle: node.Title}
	}
	found := p.subjects[node.ID]
	for _, key := range node.keys() {
		if p.names[nameOf(key)] = true; !slices.Contains(found.keys, key) {
			found.keys = append(found.keys, key)
		}
	}
	return found
}

func (p *Pending) share(key string) {
	if name := nameOf(key); !p.names[name] {
		p.names[name] = false
	}
}

func (p *Pending) addText(note uuid.UUID, before, after []string, isNew bool) {
	if known := p.texts[note]; known != nil {
		known.written = after
	} else if !slices.Equal(before, after) {
		p.texts[note] = &text{before, after, isNew}
	}
}

// Give decides the target of a link that a note has just gained, whatever its text names.
func (p *Pending) Give(note uuid.UUID, key string, id uuid.UUID) {
	p.prepare()
	p.given[linkID{note, key}] = []target{{id: id}}
}

// EachAdded calls visit for each link that a note has gained.
func (p *Pending) EachAdded(visit func(note uuid.UUID, key string)) {
	for note, each := range p.texts {
		for _, key := range missing(each.written, each.stored) {
			visit(note, key)
		}
	}
}

// missing returns the keys of those of some links that others lack.
func missing(links, others []string) []string {
	has := make(map[string]bool, len(others))
	for _, other := range others {
		has[Key(other)] = true
	}
	return slices.DeleteFunc(Keys(links), func(key string) bool { return has[key] })
}
