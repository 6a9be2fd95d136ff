package markdown_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/internal/rules/markdown"
)

func TestLinks(t *testing.T) {
	for text, want := range map[string][]string{
		"[[A]] ![[b.png|100x145]] [[C#H|shown]] [[ D ]] [[E#^id]]":  {"A", "b.png", "C", "D", "E"},
		"[[#Heading]] [x](#heading) [[]] [[open":                    nil,
		"[[[A]]] [[B|a [b] c]] [[no [[C]]":                          {"A", "B", "C"},
		"[a](A%20b.md) ![c](<d e.png>) [f](100%.md)":                {"A b.md", "d e.png", "100%.md"},
		"[a](https://example.com) [b](mailto:x) [c](//example.com)": nil,
		"`[[A]]` ``[[B]]`` \\[[C]]\n\n    [[D]]\n\n~~~\n[[E]]\n~~~": nil,
		"> ```\n> [[A]]\n> ```\n\n- item\n\t- [[B]]":                {"B"},
		"x](y) [![a](b.png)](C)":                                    {"b.png", "C"},
		"- [x] done\n\n[x]: no.md":                                  nil,
		"[^1]: first\n\n    [[A]]":                                  {"A"},
		"text[^1]\n\n[^1]: [[A]]":                                   {"A"},
		"| a |\n|---|\n| [[A\\|b]] |":                               {"A"},
		"---\nup: \"[[A]]\"\nlist:\n- '[[B|b]]'\nbare: [[C]]\n---":  {"A", "B"},
		"\ufeff---\r\nup: \"[[A]]\"\r\n---\r\n[[B]]":                {"A", "B"},
		"---\nup: \"[[A]]\"\n  : [\n---\n[[B]]":                     {"B"},
		"---\n[[A]]":                                                {"A"},
	} {
		assert.Equal(t, want, markdown.Scan(text).Links, text)
	}
}

func TestADefinitionIsAnEmbedIfAPictureUsesIt(t *testing.T) {
	mentions := markdown.Scan("![a][b] [c]\n\n[b]: b.png\n[c]: c.md\n[d]: d.md")
	assert.Equal(t, []string{"b.png", "c.md"}, mentions.Links)
	assert.Equal(t, []string{"b.png"}, mentions.Embeds)
}

func TestTags(t *testing.T) {
	for text, want := range map[string][]string{
		"#a #b/c-d_e, #1x #0🌲 #会議 **#bold**\r\n#last":                {"a", "b/c-d_e", "1x", "0🌲", "会議", "bold", "last"},
		"#123 C#sharp https://example.com/#top &#x27; \\#no [[A#b]]": nil,
		"# Heading #a\n\n## Other\n`#code`\n```\n#fenced\n```":       {"a"},
		"- #a\n> #b":                                {"a", "b"},
		"---\ntags:\n  - a\n  -\n  - '#b'\n---":     {"a", "b"},
		"---\r\nTags: a, b c\r\n---\r\n":            {"a", "b", "c"},
		"---\n# comment\ntags: [2027, a]\n---":      {"a"},
		"---\ncreated: {{date}}\ntags: [a]\n---":    {"a"},
		"---\ntags: [a\n---\n#b":                    {"b"},
		"---\nx: &x [*x]\ntags: [*x, ~, null]\n---": nil,
	} {
		assert.Equal(t, want, markdown.Scan(text).Tags, text)
	}
}

func TestAliases(t *testing.T) {
	assert.Equal(t, []string{"One, two", "3", "[draft] x"}, markdown.Scan("---\naliases:\n- One, two\n-\n- 3\n- '[draft] x'\n---").Aliases)
}

// BenchmarkScan reads bodies of the largest size that are built to be slow.
func BenchmarkScan(b *testing.B) {
	const size = 5 << 20
	bodies := map[string]string{
		"frontmatter": "---\na: " + strings.Repeat("[", 5000) + strings.Repeat("a,", 100_000) + strings.Repeat("]", 5000) + "\n---\n",
	}
	for name, piece := range map[string]string{
		"prose": "Some *words* with a [[link]] and a #tag.\n\n", "brackets": "[", "wikilinks": "[[a", "parentheses": "[a](",
		"images": "![", "footnotes": "[^a", "quotes": ">", "lists": "- 1. ", "items": "- a\n", "paragraphs": "a\n\n", "ticks": "`a\n", "emphasis": "*a _", "backticks": "`a``", "hashes": " #",
		"angles": "<a ", "comments": "a<!--", "cells": "|a", "rows": "|a|\n|-|\n", "definitions": "[a]: b\n", "lines": "a [\n",
		"notes": "[^a]: b\n", "nested notes": "[^a]: ", "closers": "a]", "pairs": "[a]", "labels": "[a][b]:", "escapes": `[a](x\)`, "titles": `[a](x "\"`,
	} {
		bodies[name] = "#a\n\n" + strings.Repeat(piece, size/len(piece))
	}
	for name, body := range bodies {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(body)))
			b.ReportAllocs()
			for b.Loop() {
				markdown.Scan(body)
			}
		})
	}
}
