package search

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"unicode"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/text/unicode/norm"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/observe"
	"beryl/internal/postgres"
)

// sample has something for each of the analyser's rules. Add to it with each new one.
var sample = Document{
	Kind: model.KindNote, Title: "The Bakeries' C++ & C# Café", Tags: []string{"Own/Tag"}, TextTags: []string{"École"}, Aliases: []string{"Ёлка"},
	Properties: []byte(`{"Rating": 7, "read": "2027-03-01", "by": ["[[People/Ёлка]]", "Free text"], "done": true}`),
	Text: "---\naliases: [Ёлка]\n---\nRunning generously, STRASSE Straße Łódź İ ﬁle e\u0301 100% a_b follow-up don't 3.14 rm -rf [[C++]] " +
		"明日東京で会議ー ｶﾞｲﾄﾞ Do\u00adnau 葛\U000E0100城\u200b市 학교에서 สวัสดี किताब שָׁלוֹם Videokamera новой квартиру بالمـدرسة x a x b x c x e x f x g x h x j x k x l x n x o x p x q " + stopList,
}

// fingerprint changes when the terms of some text would.
func fingerprint() string {
	usages, length := analyser{}.analyse(sample)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(encodeTerms(usages), length, longestTerm, unicode.Version, norm.Version)))
}

// RebuildIfStale indexes every record afresh if another analyser built the index. It is all or
// nothing, and other processes wait for it. announce is called if there is any record to index.
func RebuildIfStale(ctx context.Context, database *postgres.Database, announce func()) error {
	err := pgx.BeginFunc(ctx, database, func(tx pgx.Tx) error {
		queries := db.New(tx)
		if built, err := queries.LockAnalyser(ctx); err != nil || built == fingerprint() {
			return err
		}
		if err := queries.ClearIndex(ctx); err != nil {
			return err
		}
		if err := indexAll(ctx, queries, announce); err != nil {
			return err
		}
		return queries.SetAnalyser(ctx, fingerprint())
	})
	if err != nil {
		return fmt.Errorf("rebuild the search index: %w", err)
	}
	observe.Chore(ctx, "pack the search index", Pack(ctx, database)) // if that fails, answers are right all the same
	return nil
}

// indexAll goes from old to new, so that records get their numbers in the order that they had them.
func indexAll(ctx context.Context, queries *db.Queries, announce func()) error {
	const batch = 20 // each may be 5 MiB
	all, err := queries.ListAllSourceIDs(ctx)
	if err != nil || len(all) == 0 {
		return err
	}
	announce()
	if err := queries.FollowKeys(ctx); err != nil {
		return err
	}
	for some := range slices.Chunk(all, batch) {
		var workspaces, ids []uuid.UUID
		for _, each := range some {
			workspaces, ids = append(workspaces, each.WorkspaceID), append(ids, each.ID)
		}
		documents, err := queries.ListSourcesByID(ctx, workspaces, ids)
		for _, document := range documents {
			if err == nil {
				fresh := indexed{Document: document}
				fresh.analyse()
				err = fresh.store(ctx, queries)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
