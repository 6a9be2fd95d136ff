package search

import "math"

const (
	// BM25's usual constants.
	saturation, lengthEffect = 1.2, 0.75
	// nearWeight is what a longer or respelt word counts beside the word itself.
	nearWeight = 0.5
	// pairWeight is what two words that are neighbours, as in the query, count beside the commoner one.
	pairWeight = 0.5
)

// tier ranks above the score.
type tier int8

const (
	someWords tier = iota
	allWordsOrNear
	allWords
	// allInOrder is as far as marks can tell; reading the record may then find the passage itself.
	allInOrder
	passage
	exactName
)

// hit is a record that matches.
type hit struct {
	number  int64
	score   float32
	tier    tier
	verdict verdict
}

// judge scores the records that have one token.
type judge struct {
	exact, near             cursor
	weight, weightOfNearOne float64
}

// hits scores every record that has any of the wanted tokens, and returns them in rising order.
func (l *lookup) hits() []hit {
	records := float64(max(1, l.all.records))
	rarity := func(holders int) float64 { return math.Log(1 + (records-float64(holders)+0.5)/(float64(holders)+0.5)) }
	var damping [math.MaxUint8 + 1]float64
	for step := range damping {
		length := math.Exp2(float64(step)/stepsPerDoubling) - 1
		damping[step] = saturation * (1 - lengthEffect + lengthEffect*length/max(1, float64(l.all.length)/records))
	}
	judges, most := make([]judge, len(l.wanted)), 0
	for i, w := range l.wanted {
		judges[i] = judge{w.exact, w.near, rarity(len(w.exact)), rarity(min(int(records), len(w.exact)+len(w.near)))}
		if len(w.exact) > 0 {
			judges[i].weightOfNearOne *= nearWeight
		}
		most = max(most, len(w.exact)+len(w.near))
	}

	hits, usages := make([]hit, 0, most), make([]usage, len(judges))
	named, sieve := cursor(l.postings[l.name]), l.sieve()
	for number := lowest(judges, -1); number != math.MaxInt64; number = lowest(judges, number) {
		passes := sieve.passes(number)
		if passes == no {
			continue
		}
		score, rank := 0.0, allInOrder
		for i := range judges {
			used, weight := judges[i].exact.seek(number), judges[i].weight
			if usages[i] = used; used == "" {
				if used, weight, rank = judges[i].near.seek(number), judges[i].weightOfNearOne, min(rank, allWordsOrNear); used == "" {
					rank = someWords
					continue
				}
			}
			score += weight * used.count() * (saturation + 1) / (used.count() + damping[used.lengthStep()])
			if i == 0 || !l.wanted[i-1].hasNext || l.wanted[i-1].stop {
				continue
			} else if usages[i-1] != "" && usages[i] != "" && usages[i-1].mayPrecede(l.wanted[i-1].next) {
				score += pairWeight * min(judges[i-1].weight, weight) * (saturation + 1) / (1 + damping[used.lengthStep()])
			} else {
				rank = min(rank, allWords)
			}
		}
		if named.seek(number) != "" {
			rank = exactName
		}
		hits = append(hits, hit{number, float32(score), rank, passes})
	}
	return hits
}

// lowest returns the first record after a number that has any token, or the highest number there is.
func lowest(judges []judge, after int64) int64 {
	next := int64(math.MaxInt64)
	for i := range judges {
		for _, list := range []*cursor{&judges[i].exact, &judges[i].near} {
			if list.seek(after + 1); len(*list) > 0 {
				next = min(next, (*list)[0].number)
			}
		}
	}
	return next
}
