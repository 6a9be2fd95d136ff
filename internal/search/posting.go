package search

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"iter"
	"math"
	"slices"
	"strings"
)

// usage is how a record uses a term: its count, the record's length in steps, and after their number
// the marks of the tokens that come next, stop words aside. Unlike positions, marks stay as they are
// when other parts of the text are edited, and they still tell which records are worth reading for a phrase.
type usage string

const (
	// Length moves in steps of about a fifth, so that most edits leave the other terms' usages alone.
	stepsPerDoubling = 4
	mostMarks        = 12
	anyMark          = math.MaxUint8 // in place of the number of marks, if there are more
	usageHeader      = 3
)

func newUsage(count, length int, marks []byte) usage {
	header := []byte{byte(min(count, math.MaxUint8)), byte(math.Round(math.Log2(float64(length+1)) * stepsPerDoubling)), byte(len(marks))}
	if len(marks) > mostMarks {
		header[2], marks = anyMark, nil
	}
	return usage(append(header, marks...))
}

func markOf(term string) byte { return byte(crc32.ChecksumIEEE([]byte(term))) }

func (u usage) count() float64 { return float64(u[0]) }

func (u usage) lengthStep() byte { return u[1] }

// mayPrecede is false only if the term never comes just before one with a mark.
func (u usage) mayPrecede(mark byte) bool {
	return u[2] == anyMark || strings.IndexByte(string(u[usageHeader:]), mark) >= 0
}

func cutUsage(encoded string) (usage, string) {
	size := usageHeader
	if encoded[2] != anyMark {
		size += int(encoded[2])
	}
	return usage(encoded[:size]), encoded[size:]
}

func cutNumber(encoded string) (uint64, string) {
	number, size := binary.Uvarint([]byte(encoded[:min(len(encoded), binary.MaxVarintLen64)]))
	return number, encoded[size:]
}

// A record's terms are stored as each one's length, the term and its usage.

func appendTerm(encoded []byte, term string, used usage) []byte {
	return append(append(binary.AppendUvarint(encoded, uint64(len(term))), term...), used...)
}

func termsIn(encoded []byte) iter.Seq2[string, usage] {
	return func(yield func(string, usage) bool) {
		for rest := string(encoded); rest != ""; {
			size, term := cutNumber(rest)
			var used usage
			if used, rest = cutUsage(term[size:]); !yield(term[:size], used) {
				return
			}
		}
	}
}

// posting is a term's usage in the record with a number. In an update, no usage says that the term is lost.
type posting struct {
	number int64
	usage  usage
}

// A block is stored as each posting's distance from the one before, and its usage.

func appendPosting(encoded []byte, previous int64, p posting) []byte {
	return append(binary.AppendUvarint(encoded, uint64(p.number-previous)), p.usage...)
}

func appendBlock(postings []posting, first int64, encoded []byte) []posting {
	for rest := string(encoded); rest != ""; {
		var (
			distance uint64
			used     usage
		)
		distance, rest = cutNumber(rest)
		used, rest = cutUsage(rest)
		first += int64(distance)
		postings = append(postings, posting{first, used})
	}
	return postings
}

func byNumber(a, b posting) int { return cmp.Compare(a.number, b.number) }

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
		if merged, postings = append(merged, postings[:at]...), postings[at:]; replaces {
			postings = postings[1:]
		}
		if update.usage != "" {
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
