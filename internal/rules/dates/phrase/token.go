package phrase

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"beryl/internal/base/textfold"
)

// token is a word of the grammar, in English, with the bytes of the text that it stands for.
type token struct {
	word string
	kind kind
	// value is a number's or an ordinal's. That of "last" is -1.
	value      int
	start, end int
	// isTranslated is true if the text has another word for it, such as "fri", "three" or "Freitag". isPlural is true of "mondays".
	isTranslated, isPlural bool
	// isHoliday is true of the month and the day that a holiday's name stands for.
	isHoliday bool
}

type kind int

const (
	// other is a word that the grammar does not have, or the end of the phrase.
	other kind = iota
	keyword
	number
	ordinal
	// digits are a time, a decimal or a date, such as 9:30, 1.5 or 27/1.
	digits
)

func (t token) is(words ...string) bool { return t.kind == keyword && slices.Contains(words, t.word) }

var (
	piece = regexp.MustCompile(`\d+,\d\b|[^\s\p{Zs},;{}@]+|[,;{}@]`)

	ordinalForm = regexp.MustCompile(`^(\d{1,3})(?:st|nd|rd|th|er|e|eme|o|a|de|ste|\.o)$`)
	digitsForm  = regexp.MustCompile(`^(?:\d{1,2}:\d\d|\d{1,4}([-/.])\d{1,2}[-/.]\d{1,4}|\d{1,3}[/.]\d{1,2})$`)
	withSeconds = regexp.MustCompile(`^(\d{1,2}:\d\d):00`)
	isoForm     = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)t(\d.*)$`)
	// dashedForm is how a spreadsheet writes a day: 2-Jan-27.
	dashedForm = regexp.MustCompile(`^(\d{1,2})-(\pL+)\.?(?:-(\d\d|\d{4}))?$`)
	hoursForm  = regexp.MustCompile(`^(\d{1,2})[hu](\d\d)?$`)
	// runs parts 1h30m into numbers and letters.
	runs = regexp.MustCompile(`[\d:.]*\d|[^\d]+`)
)

var tidy = strings.NewReplacer("’", "'", "–", "-", "—", "-", ";", ",")

func fold(word string) string { return strings.TrimSuffix(tidy.Replace(textfold.Accents(word)), ".") }

// lexer turns a text into tokens.
type lexer struct {
	*language
	tokens     []token
	start, end int
}

func tokenize(text string, dialect Dialect) []token {
	l := lexer{language: languageOf(dialect.Language)}
	places := piece.FindAllStringIndex(text, -1)
	words := make([]string, len(places))
	for i, place := range places {
		written := text[place[0]:place[1]]
		switch words[i] = fold(written); {
		case dialect.IsTyped && (written == "Tom" || written == "Tod" || written == "SAT"):
			words[i] = written
		case dialect.IsTyped && !l.has(words[i]):
			words[i] = cmp.Or(strings.Trim(words[i], "()!?:"), words[i])
		case l.dotsOrdinals && written == words[i]+"." && len(words[i]) <= 2 && isNumber(words[i]):
			words[i] += "th"
		}
	}
	for i := 0; i < len(words); {
		size := min(longestEntry, len(words)-i)
		for size > 1 && !l.has(strings.Join(words[i:i+size], " ")) {
			size--
		}
		l.start, l.end = places[i][0], places[i+size-1][1]
		l.add(strings.Join(words[i:i+size], " "))
		i += size
	}
	return settleDoubles(l.tokens, dialect)
}

// add takes a folded word, or an entry of the dictionary.
func (l *lexer) add(word string) {
	word = withSeconds.ReplaceAllString(word, "$1")
	if meaning, isKnown := l.words[word]; isKnown {
		l.addMeaning(word, meaning)
	} else if parts := l.partsOf(word); len(parts) > 1 || len(parts) == 1 && parts[0] != word {
		for _, part := range parts {
			l.add(part)
		}
	} else {
		l.emit(tokenOf(word))
	}
}

func (l *lexer) addMeaning(word, meaning string) {
	meaning, isHoliday := strings.CutPrefix(meaning, holidayMark)
	for each := range strings.FieldsSeq(meaning) {
		each, isPlural := strings.CutSuffix(each, pluralMark)
		next := tokenOf(each)
		if next.kind == other {
			next.kind = keyword
		}
		next.isTranslated, next.isPlural, next.isHoliday = each != word, isPlural, isHoliday
		l.emit(next)
	}
}

func (l *lexer) emit(next token) {
	next.start, next.end = l.start, l.end
	l.tokens = append(l.tokens, next)
}

// partsOf splits a word that holds several. It is nil for one that does not.
func (l *lexer) partsOf(word string) []string {
	if found := hoursForm.FindStringSubmatch(word); found != nil && l.hasHourMark && !l.awaitsLength() {
		return []string{found[1] + ":" + (found[2] + "00")[:2]}
	} else if found := isoForm.FindStringSubmatch(word); found != nil {
		return found[1:]
	} else if found := dashedForm.FindStringSubmatch(word); found != nil && slices.Contains(months, l.words[found[2]]) {
		if len(found[3]) == 2 {
			found[3] = "20" + found[3]
		}
		return strings.Fields(strings.Join(found[1:], " "))
	}
	switch first, rest, hasDash := strings.Cut(word, "-"); {
	case tokenOf(word).kind != other:
		return nil
	case hasDash:
		return slices.DeleteFunc([]string{first, "-", rest}, func(part string) bool { return part == "" })
	case strings.Contains(word, "/") && !strings.ContainsAny(word, "0123456789"):
		return strings.Fields(strings.ReplaceAll(word, "/", " , "))
	default:
		return runs.FindAllString(strings.TrimSuffix(word, "."), -1)
	}
}

func (l *lexer) awaitsLength() bool {
	return len(l.tokens) > 0 && l.tokens[len(l.tokens)-1].is("in", "every", "every!", "for", "after")
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func tokenOf(word string) token {
	const longestNumber = 4
	next := token{word: strings.Replace(word, ",", ".", 1)}
	switch found := ordinalForm.FindStringSubmatch(word); {
	case word == ",":
		next.word = word
	case word == "last":
		next.kind, next.value = ordinal, -1
	case found != nil:
		next.kind = ordinal
		next.value, _ = strconv.Atoi(found[1])
	case isNumber(word) && len(word) <= longestNumber:
		next.kind = number
		next.value, _ = strconv.Atoi(word)
	case digitsForm.MatchString(next.word):
		next.kind = digits
	}
	return next
}

// settleDoubles chooses for a word that is both a weekday and a month, as "mar" is in Spanish. Beside a number it is the month.
// German's "morgen" is the morning after a weekday.
func settleDoubles(tokens []token, dialect Dialect) []token {
	p := parser{tokens: tokens}
	for ; p.at < len(tokens); p.at++ {
		if p.peek(0).is("tomorrow") && p.peek(-1).is(weekdays...) && !dialect.isEnglish() {
			tokens[p.at].word = "morning"
		}
		if weekday, month, isDouble := strings.Cut(tokens[p.at].word, doubleMark); isDouble && tokens[p.at].kind == keyword {
			before := p.peek(-1)
			if before.is("of") {
				before = p.peek(-2)
			}
			if tokens[p.at].word = weekday; before.kind == number || before.kind == ordinal {
				tokens[p.at].word = month
			}
		}
	}
	return tokens
}
