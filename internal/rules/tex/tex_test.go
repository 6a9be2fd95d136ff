package tex_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/internal/rules/tex"
)

func TestWhatCannotBeTypesetLeavesTheNextFormulaAlone(t *testing.T) {
	for _, hopeless := range []string{`\frac{`, `\def\a#1{\a{#1#1#1#1}}\a x`, strings.Repeat("{", 5000) + strings.Repeat("}", 5000)} {
		assert.Empty(t, tex.Typeset(hopeless, false))
	}
	assert.Empty(t, tex.Typeset(`\a x`, false), "a macro ends with its formula")
	assert.Contains(t, tex.Typeset(`\frac a b`, true), "<mfrac><mi>a</mi><mi>b</mi></mfrac>")
}
