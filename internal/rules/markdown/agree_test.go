package markdown_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/rules/markdown"
)

func TestTheScannerAndTheRendererFindTheSameLinks(t *testing.T) {
	pieces := []string{
		"[[a]]", "![[b.png|5]]", "[[c#h|x]]", "[x](d.md)", "![x](<e f.png>)", `[x](g\_h.md)`, "[x](i&amp;j.md 't')", "[x](k(1).md (t))", "[x\ny](l.md)",
		"[x][r]\n\n[r]: n.md\n\n", "[o]\n\n[o]: <o p.md> 't'\n\n", `<img src="q.png">`, "\n\n<div><video src='r%20s.mp4'></video></div>\n\n", "[![x](t.png)](u.md)", "^[[[v]]]", "[x](w((1)).md)",
		"[x](\naa.md)", "\n\n> [x](bb.md\n> 't'\n> )\n\n", "[x](\r\n\tcc.md \"t\nu\")", "[Dd][]\n\n[dd]:\n  dd.md\n  't'\n[dd]: no.md\n\n", "![ee][ff]\n\n[ee]: no.md\n[ff]: ff.png\n\n",
		"\n\n> [h\n> h]\n\n[h h]: hh.md\n\n", `[x](ii.md "a \"b\"")`, "[j\\]j]\n\n[j\\]j]: jj.md\n---\n\n", "[x [y](kk.md)](no.md)", "[![x](ll.png)][mm]\n\n[mm]: mm.md\n\n", "![x [y] z](nn.png)",
		"\n\n[x\n\ny](no.md)", `[x](oo\).md)`,
		"\n\n[unused]: no.md\n\n", "[x][y](gg.md)", "[x](\n\nno.md)", "[x][#y]", "\n\n- [1], x\n\n[1]: pp.md\n\n", "\n\n- x\n\n  [2] x\n\n[2]: qq.md\n\n",
		"`[[no]]`", "$[[no]]$", "$|[[no]]|$", `\[[no]]`, `[x\](no.md)`, "[x](https://no.example)", "[[1]](https://no.example)", "\n[late]: no.md\n", "\n\n    [[no]]\n\n", "\n\n<p>[[no]]</p>\n\n",
		"[x](#no)", "[x] (no.md)", "[x](no no.md)", "\n\n| $5 | [[cell]] | 6$ |\n|-|-|-|\n\n", "text", "\n- ", "\n> ", "\n\n", "**",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 3000 {
		text := "x "
		for range min(4, round/len(pieces)) {
			text += pieces[random.IntN(len(pieces))] + " x "
		}
		text += pieces[round%len(pieces)]
		text = strings.ReplaceAll(text, "\n x ", "\nx ")
		_, shown, err := markdown.Survey(text)
		require.NoError(t, err)
		var want, embeds []string
		for _, each := range shown {
			if each.Target != "" {
				want = append(want, each.Target)
			}
			if each.Embed {
				embeds = append(embeds, each.Target)
			}
		}
		asSet := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
		if !strings.Contains(text, "src=") { // the renderer asks for such a file only as an address
			assert.Equal(t, asSet(embeds), asSet(markdown.Scan(text).Embeds), "%q", text)
		}
		if !assert.Equal(t, asSet(want), asSet(markdown.Scan(text).Links), "%q", text) && round >= len(pieces) {
			return
		}
		renamed, isSpelt := markdown.Retarget(text, func(target string) string { return "new " + target })
		assert.True(t, isSpelt, "%q became %q", text, renamed)
	}
}
