// Package search keeps and reads the index of words. spec/migrations/00005_search.sql has its layout.
package search

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/markdown"
)

// Document is a record as search sees it.
type Document = db.SearchSource

// nameWeight is how many times a word counts in a title, an alias or one of the record's own tags.
const nameWeight = 3

// Index makes a record findable by its current words, from the end of the call's transaction.
// It stores as an update only the terms that changed.
func Index(ctx context.Context, call *op.Call, document Document) error {
	old, err := call.DB.GetIndexed(ctx, document.ID)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	document.WorkspaceID = call.Caller.WorkspaceID
	return save(ctx, call.Later, document, old)
}

// IndexNew is Index for a record that has just been made.
func IndexNew(ctx context.Context, call *op.Call, document Document) error {
	document.WorkspaceID = call.Caller.WorkspaceID
	return save(ctx, call.Later, document, db.GetIndexedRow{})
}

// Analysed is many new records of one kind, ready for the index.
type Analysed struct{ rows db.AddIndexedParams }

// AnalyseNew needs no database, so it can run while the records are being stored.
func AnalyseNew(documents []Document) Analysed {
	added := db.AddIndexedParams{Kind: documents[0].Kind}
	known := analyser{}
	for _, document := range documents {
		usages, length := known.analyse(document)
		added.RecordIDs, added.ProjectIDs = append(added.RecordIDs, document.ID), append(added.ProjectIDs, optional.Or(uuid.Nil, document.ProjectID))
		added.Lengths, added.Terms = append(added.Lengths, length), append(added.Terms, encodeTerms(usages))
	}
	return Analysed{added}
}

// Index is the package's Index for all of them.
func (a Analysed) Index(ctx context.Context, call *op.Call) error {
	return call.DB.AddIndexed(ctx, a.rows)
}

// save takes old with no terms for a record that is not in the index.
func save(ctx context.Context, queries *db.Queries, document Document, old db.GetIndexedRow) error {
	known := analysers.Get().(analyser)
	usages, length := known.analyse(document)
	known.keep()
	saved := db.SaveIndexedParams{
		WorkspaceID: document.WorkspaceID, RecordID: document.ID, Kind: document.Kind, ProjectID: document.ProjectID,
		Length: length, MoreLength: length - old.Length, Terms: encodeTerms(usages), Lost: []byte{},
	}
	if old.Terms == nil {
		saved.MoreRecords, saved.Gained = 1, saved.Terms
		return queries.SaveIndexed(ctx, saved)
	}
	for term, used := range termsIn(old.Terms) {
		if current, kept := usages[term]; !kept {
			saved.Lost = appendTerm(saved.Lost, term, used)
		} else if *current == used {
			delete(usages, term)
		}
	}
	if saved.Gained = encodeTerms(usages); len(saved.Lost)+len(saved.Gained) == 0 && saved.MoreLength == 0 {
		return nil
	}
	return queries.SaveIndexed(ctx, saved)
}

func encodeTerms(usages map[string]*usage) []byte {
	encoded := make([]byte, 0, 12*len(usages))
	for _, term := range slices.Sorted(maps.Keys(usages)) {
		encoded = appendTerm(encoded, term, *usages[term])
	}
	return encoded
}

// analyse returns a record's terms, and its length without stop words.
func (known analyser) analyse(document Document) (map[string]*usage, int) {
	tallies, length := make(map[string]*usage, min(len(document.Text)/10, 1000)), 0
	tally := func(term string, count int) *usage {
		used := tallies[term]
		if used == nil {
			used = new(usage)
			tallies[term] = used
		}
		used.add(count)
		return used
	}
	read := func(text string, weight int) {
		var waiting []*usage // for the next token that is no stop word
		for w := range words(text) {
			for _, token := range known.tokens(w) {
				current := tally(token.term, weight)
				if w.isFlagIn(text) {
					tally(flagTerm(token.term), 1)
				}
				if token.single {
					continue
				} else if !token.stop {
					for _, earlier := range waiting {
						earlier.mark(token.mark)
					}
					waiting, length = waiting[:0], length+weight
				}
				waiting = append(waiting, current)
			}
		}
	}
	names := []string{document.Title}
	if document.Kind == model.KindNote {
		names = append(names, markdown.Aliases(document.Text)...)
	}
	for _, name := range names {
		tally(nameTerm(name), 1)
	}
	for _, name := range slices.Concat(names, document.Tags) {
		read(name, nameWeight)
	}
	read(document.Text, 1)
	for _, tag := range slices.Concat(document.Tags, document.TextTags) { // a/b is also filed under a
		for term := tagTerm(tag); term != ""; term = term[:max(0, strings.LastIndex(term, "/"))] {
			tally(term, 1)
		}
	}

	step := lengthStep(length)
	for _, used := range tallies {
		used.lengthStep = step
	}
	return tallies, length
}
