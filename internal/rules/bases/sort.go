package bases

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"beryl/internal/base/textfold"
)

// Order is one thing to sort by.
type Order struct {
	By           *Expr
	IsDescending bool
}

// sortKey puts numbers first, then dates, then texts, and what is empty last.
type sortKey struct {
	rank   int
	number float64
	text   string
}

const emptyRank = 3

var digitRun = regexp.MustCompile(`\d+`)

func keyOf(value Value) sortKey {
	if list, isList := value.([]Value); isList && len(list) == 1 {
		value = list[0]
	}
	if number, is := numberOf(value); is {
		return sortKey{number: number}
	} else if date, is := value.(Date); is {
		return sortKey{rank: 1, number: float64(date.UnixMilli())}
	} else if isEmpty(value) {
		return sortKey{rank: emptyRank}
	}
	text := textfold.Accents(fmt.Sprintf("%.200s", Text(value)))
	if strings.ContainsAny(text, "0123456789") { // so that Day 2 comes before Day 10
		text = digitRun.ReplaceAllStringFunc(text, func(digits string) string { return strings.Repeat("0", max(0, 12-len(digits))) + digits })
	}
	return sortKey{rank: 2, text: text}
}

func (k sortKey) compare(other sortKey) int {
	return cmp.Or(k.rank-other.rank, cmp.Compare(k.number, other.number), strings.Compare(k.text, other.text))
}

// Sort keeps the order of files that tie. Those with no value come last, whichever the direction.
func (q *Query) Sort(files []*File, orders []Order) {
	type keyed struct {
		file  *File
		place int
		keys  []sortKey
	}
	rows, keys := make([]keyed, len(files)), make([]sortKey, 0, len(files)*len(orders))
	for i, file := range files {
		for _, order := range orders {
			keys = append(keys, keyOf(q.Evaluate(order.By, file)))
		}
		rows[i] = keyed{file, i, keys[i*len(orders):]}
	}
	slices.SortFunc(rows, func(a, b keyed) int {
		for i, order := range orders {
			if by := a.keys[i].compare(b.keys[i]); by != 0 && order.IsDescending && max(a.keys[i].rank, b.keys[i].rank) < emptyRank {
				return -by
			} else if by != 0 {
				return by
			}
		}
		return a.place - b.place
	})
	for i, row := range rows {
		files[i] = row.file
	}
}
