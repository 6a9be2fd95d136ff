package phrase

import (
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/go-playground/locales"
	"github.com/go-playground/locales/en"
)

// language is the words of one language, as the grammar's English.
type language struct {
	words map[string]string
	// dotsOrdinals is true if "3." is the third, and hasHourMark if 9h30 is a time of day.
	dotsOrdinals, hasHourMark bool
}

// longestEntry is the most words that an entry of a dictionary has.
const longestEntry = 5

// Marks in a dictionary's meanings.
const holidayMark, pluralMark, doubleMark = "*", "+s", "|"

var (
	weekdays = []string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
	months   = []string{"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"}
)

func weekdayOf(day time.Time) int { return (int(day.Weekday()) + 6) % 7 }

func (l *language) has(word string) bool {
	_, has := l.words[word]
	return has
}

// source is what a language is made from. Each line of its dictionary is a meaning, a colon, and the words that have it.
type source struct {
	names      locales.Translator
	dictionary string
	language
}

var languages = sync.OnceValue(func() map[string]*language {
	all := map[string]*language{"en": source{names: en.New(), dictionary: english}.over(nil)}
	for code, each := range translations {
		all[code] = each.over(all["en"].words)
	}
	return all
})

func codeOf(name string) string {
	code, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(name), "_", "-"), "-")
	return code
}

// languageOf gives a language that Beryl lacks no words at all, since its "mar" or "do" may mean anything. Digits are still read.
func languageOf(name string) *language {
	if name == "" {
		name = "en"
	}
	if known := languages()[codeOf(name)]; known != nil {
		return known
	}
	return &language{}
}

// over returns the language, with the words of another where it has none of its own.
func (s source) over(others map[string]string) *language {
	own := map[string]string{}
	for i, meaning := range weekdays {
		day := time.Weekday((i + 1) % len(weekdays))
		wide := fold(s.names.WeekdayWide(day))
		own[wide+"s"] = meaning + pluralMark
		own[wide], own[fold(s.names.WeekdayAbbreviated(day))] = meaning, meaning
	}
	for i, meaning := range months {
		short := fold(s.names.MonthAbbreviated(time.Month(i + 1)))
		if own[short] != "" {
			own[short] += doubleMark
		}
		own[short] += meaning
		own[fold(s.names.MonthWide(time.Month(i+1)))] = meaning
	}
	for line := range strings.Lines(s.dictionary) {
		meaning, words, _ := strings.Cut(strings.TrimSpace(line), ":")
		for word := range strings.SplitSeq(words, ",") {
			if word = fold(strings.TrimSpace(word)); word != "" {
				own[word] = meaning
			}
		}
	}
	s.words = map[string]string{",": ","}
	maps.Copy(s.words, others)
	maps.Copy(s.words, own)
	return &s.language
}

func (d Dialect) isEnglish() bool { return d.Language == "" || codeOf(d.Language) == "en" }
