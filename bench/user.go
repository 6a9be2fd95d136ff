package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
)

// user has a workspace of their own. After a call of theirs has failed, the rest do nothing.
type user struct {
	*site
	ctx          context.Context
	email, token string
	err          error
}

// reply has the fields that the benchmarks read.
type reply struct {
	ID, Title, Body string
	IDs             []string
	// Notes is a list's notes, or a task's text.
	Notes        json.RawMessage
	SkippedCount int `json:"skipped_count"`
	// change is the one that the call made.
	change string
}

func (s *site) newUser(ctx context.Context) *user {
	u := &user{site: s, ctx: ctx, email: strings.ToLower(rand.Text()) + "@localhost"}
	if _, u.err = s.command(ctx, "user", "add", u.email); u.err == nil {
		u.token, u.err = s.command(ctx, "token", "create", "--user", u.email, "--name", "bench",
			"--scopes", "read:notes,write:notes,read:tasks,write:tasks,publish:notes,read:routines,read:projects")
	}
	return u
}

func (u *user) call(method, path string, body any) (decoded reply) {
	if u.err != nil {
		return decoded
	}
	var text bytes.Buffer
	header, err := send(u.ctx, http.DefaultClient, u.token, request{method, u.url + "/api/v1" + path, body}, &text)
	if u.err = cmp.Or(err, json.Unmarshal(text.Bytes(), &decoded)); u.err == nil {
		decoded.change = header.Get("Beryl-Change-Id")
	}
	return decoded
}

func (u *user) pack(vault fs.FS) []byte {
	packed, err := zipOf(vault)
	u.err = cmp.Or(u.err, err)
	return packed
}

func (u *user) upload(packed []byte) reply {
	return u.call(http.MethodPost, "/import/obsidian", packed)
}

func (u *user) find(title string) string {
	var notes []reply
	if json.Unmarshal(u.call(http.MethodGet, "/notes?title="+url.QueryEscape(title), nil).Notes, &notes) == nil && len(notes) > 0 {
		return notes[0].ID
	}
	u.err = cmp.Or(u.err, fmt.Errorf("no note is titled %s", title))
	return ""
}

func (u *user) undo(what args) {
	report := u.call(http.MethodPost, "/changes/undo", what)
	if report.SkippedCount > 0 {
		u.err = fmt.Errorf("the undo skipped %d changes", report.SkippedCount)
	}
}
