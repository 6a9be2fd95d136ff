package search

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"iter"
	"math"
	"slices"
)

// usage is how a record uses a term. It holds no pointer, since a search may decode a million.
type usage struct {
	// count is at least one, so the zero usage is none.
	count, lengthStep byte
	// marks stand for the tokens that come next, stop words aside. Unlike positions they stay as they are
	// when other parts of the text are edited, and they still tell which records are worth reading for a phrase.
	marked byte
	marks  [mostMarks]byte
}

const (
	// Length moves in steps of about a fifth, so that most edits leave the other terms' usages alone.
	stepsPerDoubling = 4
	mostMarks        = 12
	anyMark          = math.MaxUint8 // in marked, if there are more
	usageHeader      = 3
)

func lengthStep(length int) byte {
	return byte(math.Round(math.Log2(float64(length+1)) * stepsPerDoubling))
}

func markOf(term string) byte { return byte(crc32.ChecksumIEEE([]byte(term))) }

func (u *usage) add(count int) { u.count = byte(min(int(u.count)+count, math.MaxUint8)) }

// mark keeps the marks sorted, so that equal usages compare equal.
func (u *usage) mark(next byte) {
	if u.mayPrecede(next) {
		return
	} else if u.marked == mostMarks {
		u.marked, u.marks = anyMark, [mostMarks]byte{}
		return
	}
	u.marks[u.marked] = next
	u.marked++
	slices.Sort(u.marks[:u.marked])
}

// mayPrecede is false only if the term never comes just before one with a mark.
func (u *usage) mayPrecede(mark byte) bool {
	return u.marked == anyMark || bytes.IndexByte(u.marks[:u.marked], mark) >= 0
}

func (u *usage) storedMarks() []byte {
	if u.marked == anyMark {
		return nil
	}
	return u.marks[:u.marked]
}

func (u *usage) appendTo(encoded []byte) []byte {
	return append(append(encoded, u.count, u.lengthStep, u.marked), u.storedMarks()...)
}

// read is the reverse of appendTo, and returns what follows.
func (u *usage) read(encoded []byte) []byte {
	u.count, u.lengthStep, u.marked = encoded[0], encoded[1], encoded[2]
	return encoded[usageHeader+copy(u.storedMarks(), encoded[usageHeader:]):]
}

// A record's terms are stored as each one's length, the term and its usage.

func appendTerm(encoded []byte, term string, used usage) []byte {
	return used.appendTo(append(binary.AppendUvarint(encoded, uint64(len(term))), term...))
}

func termsIn(encoded []byte) iter.Seq2[string, usage] {
	return func(yield func(string, usage) bool) {
		for text, rest := string(encoded), encoded; len(rest) > 0; {
			length, size := binary.Uvarint(rest)
			term := text[len(text)-len(rest)+size:][:length]
			var used usage
			if rest = used.read(rest[size+len(term):]); !yield(term, used) {
				return
			}
		}
	}
}

// posting is a term's usage in the record with a number. In an update, no usage says that the term is lost.
type posting struct {
	number int64
	usage
}

// A block is stored as each posting's distance from the one before, and its usage.

func appendPosting(encoded []byte, previous int64, p posting) []byte {
	return p.appendTo(binary.AppendUvarint(encoded, uint64(p.number-previous)))
}

func appendBlock(postings []posting, number int64, encoded []byte) []posting {
	for len(encoded) > 0 {
		distance, size := binary.Uvarint(encoded)
		number += int64(distance)
		postings = append(postings, posting{number: number})
		encoded = postings[len(postings)-1].read(encoded[size:])
	}
	return postings
}

func byNumber(a, b posting) int { return cmp.Compare(a.number, b.number) }

// merge joins sorted lists. Of a record's several postings it keeps the one with the highest count.
func merge(lists [][]posting) []posting {
	if len(lists) == 0 {
		return nil
	} else if len(lists) == 1 {
		return lists[0]
	}
	a, b := merge(lists[:len(lists)/2]), merge(lists[len(lists)/2:])
	merged := make([]posting, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if b[0].number < a[0].number || b[0].number == a[0].number && b[0].count > a[0].count {
			a, b = b, a
		}
		if a[0].number == b[0].number {
			b = b[1:]
		}
		merged, a = append(merged, a[0]), a[1:]
	}
	return append(append(merged, a...), b...)
}

// overlay returns sorted postings with some updates made, which are in the order in which they were written.
func overlay(postings, updates []posting) []posting {
	if len(updates) == 0 {
		return postings
	}
	slices.SortStableFunc(updates, byNumber)
	merged := make([]posting, 0, len(postings)+len(updates))
	for i, update := range updates {
		if i+1 < len(updates) && updates[i+1].number == update.number {
			continue
		}
		at, replaces := slices.BinarySearchFunc(postings, update, byNumber)
		merged, postings = append(merged, postings[:at]...), postings[at:]
		if replaces {
			postings = postings[1:]
		}
		if update.count > 0 {
			merged = append(merged, update)
		}
	}
	return append(merged, postings...)
}

// updatesIn yields what an update does to each term.
func updatesIn(number int64, lost, gained []byte) iter.Seq2[string, posting] {
	return func(yield func(string, posting) bool) {
		for term := range termsIn(lost) {
			if !yield(term, posting{number: number}) {
				return
			}
		}
		for term, used := range termsIn(gained) {
			if !yield(term, posting{number, used}) {
				return
			}
		}
	}
}
