package seen

import (
	"context"
	"fmt"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// Overwrite returns what to store when a token sends a whole text: that text, with the changes that
// the token has not seen. A write that names its version has been checked already, and is taken whole.
func (t Text) Overwrite(ctx context.Context, call *op.Call, sent string, ifVersion *int) (string, error) {
	if !call.Caller.Remembers(t.Kind) {
		return sent, nil
	}
	merged := sent
	if ifVersion == nil {
		held, err := t.heldBy(ctx, call)
		if err != nil {
			return "", err
		}
		if merged, err = t.merge(call, held.baseOf(sent), t.String(), sent); err != nil && held.isOwn {
			merged = sent
		} else if err != nil {
			return "", err
		}
	}
	call.SetCopy(t.ID, sent)
	return merged, nil
}

// baseOf takes a text to be written from the glimpse only on evidence. Merging from the copy never loses anything.
func (h held) baseOf(sent string) string {
	if h.glimpse != h.copy && history.BuildsOn(sent, h.copy, h.glimpse) {
		return h.glimpse
	}
	return h.copy
}

func (t Text) merge(call *op.Call, base, current, sent string) (string, error) {
	if base != current && strings.Contains(base, "\r\n") && !strings.Contains(sent, "\r") { // or every line would count as changed
		sent = strings.ReplaceAll(sent, "\n", "\r\n")
	}
	merged, clean := history.Merge(base, current, sent)
	if !clean {
		return "", t.Conflict(call)
	} else if merged != sent {
		call.Warn(fmt.Sprintf("Somebody changed %s of the %s %s after you read it, so your change was merged with theirs. "+
			"Read it again before you change their part.", t.field, t.Kind, t.ID))
	}
	return merged, nil
}

// Conflict is the refusal of a write that cannot be merged.
func (t Text) Conflict(call *op.Call) error {
	t.Show(call)
	refusal := fault.New(model.ErrorCodeVersionConflict, "%s was changed by somebody else after you read it, and their change "+
		"clashes with yours, so nothing was stored. Make your change to current_text, and send that with if_version %d.", t.field, t.Number).At(t.field)
	refusal.Reply.CurrentVersion, refusal.Reply.CurrentText = &t.Number, new(t.String())
	return refusal
}

// Editor makes a call's edits both to a text and to the token's copy of it.
type Editor struct {
	call *op.Call
	text Text
	held held
	// Result is the text with the edits so far.
	Result string
}

// Edit starts a call's edits.
func (t Text) Edit(ctx context.Context, call *op.Call, ifVersion *int) (editor *Editor, err error) {
	editor = &Editor{call, t, holding(t.String()), t.String()}
	if ifVersion != nil {
		return editor, nil
	}
	held, err := t.heldBy(ctx, call)
	if !held.isOwn {
		editor.held = held
	}
	return editor, err
}

// Apply makes one edit. One that replaces text without quoting it is merged, as Overwrite does.
func (e *Editor) Apply(change func(string) (string, error), replacesUnquoted bool) error {
	edited, err := change(e.Result)
	if err != nil {
		return err
	}
	inCopy, missing := edited, error(nil)
	if e.held.copy != e.Result {
		inCopy, missing = change(e.held.copy)
	}
	switch {
	case missing != nil && replacesUnquoted: // all that it would replace is new to the token
		return e.text.Conflict(e.call)
	case missing != nil: // the edit names something that the token has learnt of in another way
		inCopy = e.held.copy
	case replacesUnquoted && e.held.copy != e.Result:
		if edited, err = e.merge(change, inCopy); err != nil {
			return err
		}
	}
	e.Result, e.held = edited, holding(inCopy)
	if e.call.Caller.Remembers(e.text.Kind) {
		e.call.SetCopy(e.text.ID, inCopy)
	}
	return nil
}

// CheckSeen refuses to overwrite a part of the text that has got another value since the token read it.
func (e *Editor) CheckSeen(part func(text string) string) error {
	if now := part(e.Result); now != "" && now != part(e.held.copy) {
		return e.text.Conflict(e.call)
	}
	return nil
}

func (e *Editor) merge(change func(string) (string, error), inCopy string) (string, error) {
	base, sent := e.held.copy, inCopy
	if inGlimpse, err := change(e.held.glimpse); err == nil && history.BuildsOn(inCopy, base, e.held.glimpse) {
		base, sent = e.held.glimpse, inGlimpse
	}
	return e.text.merge(e.call, base, e.Result, sent)
}
