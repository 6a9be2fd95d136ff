// Package noteedit makes precise edits to a note's text. What an edit does not name stays, byte for byte.
package noteedit

import (
	"slices"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/textfold"
	"beryl/internal/rules/markdown"
)

// draft is a text, and the part of it that an edit is narrowed to.
type draft struct {
	text       string
	start, end int
	// newline is how the text ends its lines.
	newline string
}

// Editor makes edits one after another. The zero value is ready.
type Editor struct{ sections markdown.SectionCache }

// Apply makes one edit. checkSize is asked before a section of some size is replaced.
func (e *Editor) Apply(text string, edit model.NoteEdit, checkSize func(bytes int) error) (string, error) {
	if edit.OldText != nil && *edit.OldText == "" {
		edit.OldText = nil
	}
	if err := checkArguments(edit); err != nil {
		return "", err
	}
	d := draft{text: text, end: len(text), newline: "\n"}
	if first, _, ended := strings.Cut(text, "\n"); ended && strings.HasSuffix(first, "\r") {
		d.newline = "\r\n"
	}
	added := d.withOwnNewlines(edit.Text)
	if edit.Heading != nil {
		found, err := markdown.FindSection(e.sections.Of(text), "heading", *edit.Heading)
		if err != nil {
			return "", err
		}
		if d.start, d.end = found.Start, found.End; edit.Op != model.NoteEditOpReplace {
			d.start, added = found.Content, withoutHeading(added, found)
		}
	}
	switch edit.Op {
	case model.NoteEditOpAppend:
		return d.append(added, edit.Heading != nil), nil
	case model.NoteEditOpPrepend:
		return d.prepend(added, edit.Heading != nil), nil
	case model.NoteEditOpReplace:
		return d.replace(*edit.OldText, added)
	case model.NoteEditOpReplaceSection:
		start, end := d.content()
		return d.putLines(start, end, added), checkSize(d.end - d.start)
	default:
		return d.setProperty(strings.TrimSpace(*edit.Key), edit.Text)
	}
}

func checkArguments(edit model.NoteEdit) error {
	adds := edit.Op == model.NoteEditOpAppend || edit.Op == model.NoteEditOpPrepend
	for _, argument := range []struct {
		name           string
		sent, optional bool
		neededBy       model.NoteEditOp
	}{
		{"old_text", edit.OldText != nil, false, model.NoteEditOpReplace},
		{"heading", edit.Heading != nil, edit.Op != model.NoteEditOpSetProperty, model.NoteEditOpReplaceSection},
		{"key", edit.Key != nil, false, model.NoteEditOpSetProperty},
	} {
		if needed := edit.Op == argument.neededBy; needed && !argument.sent {
			return fault.Invalid(argument.name, "is required for %s.", edit.Op)
		} else if !needed && argument.sent && !argument.optional {
			return fault.Invalid(argument.name, "means nothing to %s. Leave it out, or use the op %s.", edit.Op, argument.neededBy)
		}
	}
	if adds && edit.Text == "" {
		return fault.Invalid("text", "is empty. Send the lines to add.")
	}
	return nil
}

func (d draft) withOwnNewlines(text string) string {
	if d.newline == "\n" {
		return text
	}
	return strings.NewReplacer("\r\n", d.newline, "\n", d.newline).Replace(text)
}

// withoutHeading drops a repeat of a section's heading from the top of the text that goes under it.
func withoutHeading(text string, under markdown.Section) string {
	own := markdown.Sections(text)
	if len(own) > 0 && strings.TrimSpace(text[:own[0].Start]) == "" && own[0].Level == under.Level && textfold.Case(own[0].Heading) == textfold.Case(under.Heading) {
		return strings.TrimLeft(text[own[0].Content:], "\r\n")
	}
	return text
}

func (d draft) append(text string, inSection bool) string {
	end := d.end
	if inSection {
		_, end = d.content()
	}
	return d.putLines(end, end, text)
}

func (d draft) prepend(text string, inSection bool) string {
	start := markdown.FrontmatterOf(d.text).Body
	if _, hasHeader := markdown.HeaderOf(d.text); hasHeader { // under other text it would be published
		start = len(d.text) - len(markdown.WithoutHeaders(d.text))
	}
	if inSection {
		start, _ = d.content()
	}
	return d.putLines(start, start, text)
}

// content is the narrowed part without the blank lines around it.
func (d draft) content() (start, end int) {
	lines := slices.Collect(strings.Lines(d.text[d.start:d.end]))
	start, end = d.start, d.end
	for len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		end, lines = end-len(lines[len(lines)-1]), lines[:len(lines)-1]
	}
	for len(lines) > 0 && strings.TrimSpace(lines[0]) == "" {
		start, lines = start+len(lines[0]), lines[1:]
	}
	return start, end
}

// putLines puts a text on lines of its own in place of a span. The note's last line stays ended or unended.
func (d draft) putLines(start, end int, text string) string {
	before, after := d.text[:start], d.text[end:]
	if text == "" {
		return before + after
	}
	midLine := strings.TrimPrefix(before, "\ufeff") != "" && !strings.HasSuffix(before, "\n")
	if midLine && !strings.HasPrefix(text, d.newline) {
		text = d.newline + text
	}
	if (after != "" || strings.HasSuffix(d.text, "\n")) && !strings.HasSuffix(text, "\n") {
		text += d.newline
	}
	return before + text + after
}
