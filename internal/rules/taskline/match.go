package taskline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"beryl/internal/base/textfold"
)

// Match says which earlier box each of a note's boxes is, by its index, or -1 for a new one. The first few of the
// earlier ones were listed in the note in that order. The rest are spare, and come back only under their own titles.
// others are the note's boxes that are no tasks. An earlier one that is among them has not been reworded.
func Match(earlier []string, listed int, now []string, others map[string]bool) []int {
	m := matching{earlier: earlier, listed: listed, now: now, found: slices.Repeat([]int{-1}, len(now)), isTaken: make([]bool, len(earlier)), values: map[string]Values{}}
	m.byUniqueText()
	m.byNeighbours(func(was, is string) bool { return was == is })
	for _, among := range [][2]int{{0, listed}, {listed, len(earlier)}} {
		m.byKey(among, func(box string) string { return box })
		m.byKey(among, func(box string) string { return m.datedTitle(box) + strconv.FormatBool(m.read(box).IsDone) })
		m.byKey(among, m.datedTitle)
		m.byKey(among, func(box string) string { return m.read(box).Title })
	}
	for was, box := range earlier {
		m.isTaken[was] = m.isTaken[was] || others[box]
	}
	m.byWords()
	m.byNeighbours(haveAnyInCommon)
	return m.found
}

// haveAnyInCommon is true of boxes that share a word, a tag or a date, or of which one is the start of the other, as while it is typed.
func haveAnyInCommon(was, is string) bool {
	_, was, _ = strings.Cut(textfold.Case(was), "] ")
	_, is, _ = strings.Cut(textfold.Case(is), "] ")
	words := strings.Fields(is)
	return strings.HasPrefix(is, was) || strings.HasPrefix(was, is) || slices.ContainsFunc(strings.Fields(was), func(word string) bool {
		return slices.Contains(words, word) && !mayHaveFields(word)
	})
}

type matching struct {
	earlier, now []string
	listed       int
	found        []int
	isTaken      []bool
	values       map[string]Values
}

func (m *matching) pair(is, was int) { m.found[is], m.isTaken[was] = was, true }

func (m *matching) read(box string) Values {
	values, isRead := m.values[box]
	if !isRead {
		values = Read(box).Values()
		m.values[box] = values
	}
	return values
}

func (m *matching) datedTitle(box string) string {
	values := m.read(box)
	return values.Title + "\n" + values.Due + "\n" + values.Scheduled
}

// byUniqueText leaves equal lines to their neighbours, so that ticking the second of two does not complete the first.
func (m *matching) byUniqueText() {
	type uses struct{ earlier, now, at int }
	texts := make(map[string]uses, m.listed)
	for was, box := range m.earlier[:m.listed] {
		texts[box] = uses{texts[box].earlier + 1, 0, was}
	}
	for _, box := range m.now {
		used := texts[box]
		used.now++
		texts[box] = used
	}
	for is, box := range m.now {
		if used := texts[box]; used.earlier == 1 && used.now == 1 {
			m.pair(is, used.at)
		}
	}
}

// byNeighbours pairs the boxes that follow a pair or the start, and then those that come before a pair or the end.
func (m *matching) byNeighbours(mayPair func(was, is string) bool) {
	next := func(is, was, step int) int {
		if m.found[is] < 0 && was >= 0 && was < m.listed && !m.isTaken[was] && mayPair(m.earlier[was], m.now[is]) {
			m.pair(is, was)
		}
		if m.found[is] < 0 || m.found[is] >= m.listed {
			return -1
		}
		return m.found[is] + step
	}
	for is, was := 0, 0; is < len(m.now); is++ {
		was = next(is, was, 1)
	}
	for is, was := len(m.now)-1, m.listed-1; is >= 0; is-- {
		was = next(is, was, -1)
	}
}

// byKey pairs in order.
func (m *matching) byKey(among [2]int, key func(box string) string) {
	if !slices.Contains(m.found, -1) {
		return
	}
	waiting := map[string][]int{}
	for was := among[0]; was < among[1]; was++ {
		if !m.isTaken[was] {
			waiting[key(m.earlier[was])] = append(waiting[key(m.earlier[was])], was)
		}
	}
	for is, box := range m.now {
		if m.found[is] >= 0 || len(waiting) == 0 {
			continue
		} else if same := waiting[key(box)]; len(same) > 0 {
			m.pair(is, same[0])
			waiting[key(box)] = same[1:]
		}
	}
}

// byWords pairs reworded lines that keep half of their titles' words, the most alike first. It compares only so many.
func (m *matching) byWords() {
	const most = 100
	unpaired := func(boxes []string, isPaired func(int) bool) map[int][]string {
		words := map[int][]string{}
		for i, box := range boxes {
			if !isPaired(i) && len(words) < most {
				words[i] = strings.Fields(textfold.Case(m.read(box).Title))
			}
		}
		return words
	}
	type likeness struct {
		is, was int
		share   float64
	}
	var alike []likeness
	gone := unpaired(m.earlier[:m.listed], func(was int) bool { return m.isTaken[was] })
	for is, words := range unpaired(m.now, func(is int) bool { return m.found[is] >= 0 || len(gone) == 0 }) {
		for was, old := range gone {
			shared := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !slices.Contains(old, word) })
			if share := 2 * float64(len(shared)) / float64(len(words)+len(old)); share >= 0.5 {
				alike = append(alike, likeness{is, was, share})
			}
		}
	}
	slices.SortFunc(alike, func(a, b likeness) int { return cmp.Or(cmp.Compare(b.share, a.share), a.is-b.is, a.was-b.was) })
	for _, each := range alike {
		if m.found[each.is] < 0 && !m.isTaken[each.was] {
			m.pair(each.is, each.was)
		}
	}
}
