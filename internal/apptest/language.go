package apptest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Language is made-up words with the frequencies of real ones: the nth is as common as 1/n.
type Language struct {
	*rand.Rand
	Words []string
	zipf  *rand.Zipf
}

// CommonWord is in nine notes of ten.
const CommonWord = "everyday"

// NewLanguage has the same words whatever the seed.
func NewLanguage(seed uint64) Language {
	l := Language{Rand: rand.New(rand.NewPCG(0, 0)), Words: strings.Fields("the of and to a in is that for it with as was on be at by this")}
	for len(l.Words) < 200_000 {
		var word []byte
		for range 2 + l.IntN(2) + min(1, len(l.Words)/2000) {
			word = append(word, "bdfgklmnprstvz"[l.IntN(14)], "aeiou"[l.IntN(5)])
		}
		l.Words = append(l.Words, string(word)+"k")
	}
	l.Rand = rand.New(rand.NewPCG(seed, 1))
	l.zipf = rand.NewZipf(l.Rand, 1.1, 2, uint64(len(l.Words)-1))
	return l
}

// Sentence has so many words.
func (l Language) Sentence(length int) string {
	words := make([]string, length)
	for i := range words {
		words[i] = l.Words[l.zipf.Uint64()]
	}
	return strings.Join(words, " ")
}

// RareWord is in the nth note alone.
func RareWord(n int) string {
	return "xy" + strings.Map(func(digit rune) rune { return 'a' + digit - '0' }, fmt.Sprintf("%06d", n)) + "q"
}

// Note is the nth note of 2 KB, as notes_create takes it.
func (l Language) Note(n int) Args {
	body := RareWord(n)
	if n%10 > 0 {
		body = CommonWord + " " + body
	}
	for len(body) < 2000 {
		if sentence := l.Sentence(12) + ".\n"; l.IntN(2) == 0 {
			body += " " + sentence
		} else {
			body = sentence + body
		}
	}
	return Args{"title": l.Sentence(4), "body": body}
}
