package search

import "strings"

// stopList is English's articles, pronouns, auxiliaries, prepositions, conjunctions and question words.
// They are indexed like any other word, but do not rank a query that has others.
const stopList = `a about above after again against all also am an and any anybody anyone anything are as at
	be because been before being below between both but by can cannot could d did do does doing down during each either else ever
	few for from further had has have having he her here hers herself him himself his how however i if in into is it its itself just
	ll m me might more most must my myself neither no nor not of off on once only onto or other ought our ours ourselves out over own
	re s same shall she should so some somebody someone something such t than that the their theirs them themselves then there these
	they this those though through to too under until up upon ve very was we were what when where whether which while who whom whose
	why will with within without would yet you your yours yourself yourselves`

var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(stopList) {
		set[word] = true
	}
	return set
}()
