package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"

	"beryl/internal/apptest"
)

// maker writes notes in the shape of the Obsidian Hub vault: 2.2 KB on average, with frontmatter, nearly all
// in two large folders, and with 3.4 links each. A few have thousands of backlinks, and two have thousands of links.
type maker struct {
	apptest.Language
	titles []string
}

// hubs is how many of the first notes are linked to by a third of all.
const hubs = 4

func newMaker(seed uint64, notes int) maker {
	m := maker{Language: apptest.NewLanguage(seed)}
	for n := range notes {
		m.titles = append(m.titles, fmt.Sprint(m.Sentence(2), " ", m.Words[1000+n%100_000], " ", n))
	}
	return m
}

func (m maker) link() string { return "[[" + m.titles[m.IntN(len(m.titles))] + "]]" }

func (m maker) body(title string) string {
	var body strings.Builder
	fmt.Fprintf(&body, "---\naliases:\n- %s\ntags:\n- %s\npublish: true\n---\n\n# %s\n\nBy %s.\n", m.Sentence(3), m.Words[100+m.IntN(40)], title, m.link())
	for hub := range min(hubs, len(m.titles)) {
		if m.IntN(3) == 0 {
			fmt.Fprintf(&body, "- [[%s|%s]]\n", m.titles[hub], m.Sentence(1))
		}
	}
	size := 1500 + m.IntN(1000)
	if m.IntN(100) == 0 {
		size = 12_000
	}
	for body.Len() < size {
		switch m.IntN(40) {
		case 0:
			fmt.Fprintf(&body, "%s %s.\n", m.Sentence(5), strings.Repeat(m.link(), m.IntN(2)))
		case 1, 2, 3:
			fmt.Fprintf(&body, "\n## %s\n\n", m.Sentence(3))
		case 4, 5, 6, 7:
			fmt.Fprintf(&body, "- [%s](https://example.org/%s) **%s**\n", m.Sentence(2), m.Sentence(1), m.Sentence(3))
		default:
			body.WriteString(m.Sentence(12) + ".\n")
		}
	}
	return body.String()
}

func (m maker) vault() apptest.Vault {
	vault, indexes := apptest.Vault{}, map[string]*strings.Builder{"Expansions/All/Plugins": {}, "Community/People": {}}
	for _, title := range m.titles {
		folder := fmt.Sprintf("Topics/Topic %d", m.IntN(40))
		if lot := m.IntN(100); lot < 44 {
			folder = "Expansions/All/Plugins"
		} else if lot < 85 {
			folder = "Community/People"
		}
		vault[folder+"/"+title+".md"] = m.body(title)
		if index := indexes[folder]; index != nil && index.Len() < 150_000 {
			fmt.Fprintf(index, "- [[%s]]\n", title)
		}
	}
	for folder, index := range indexes {
		vault[folder+"/Index of "+path.Base(folder)+".md"] = index.String()
	}
	return vault
}

func zipOf(vault fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	out := zip.NewWriter(&packed)
	err := cmp.Or(out.AddFS(vault), out.Close())
	return packed.Bytes(), err
}

func filesOf(vault apptest.Vault) fs.FS {
	files := fstest.MapFS{}
	for name, text := range vault {
		files["vault/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}
