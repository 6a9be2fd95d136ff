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

// hits scores every record that has any of the wanted tokens, and hands them over from new to old.
func (l *lookup) hits(found func(hit)) {
	records := float64(max(1, l.all.records))
	rarity := func(holders int) float64 { return math.Log(1 + (records-float64(holders)+0.5)/(float64(holders)+0.5)) }
	var damping [math.MaxUint8 + 1]float64
	for step := range damping {
		length := math.Exp2(float64(step)/stepsPerDoubling) - 1
		damping[step] = saturation * (1 - lengthEffect + lengthEffect*length/max(1, float64(l.all.length)/records))
	}
	judges := make([]judge, len(l.wanted))
	for i, w := range l.wanted {
		judges[i] = judge{cursor{postings: w.exact}, cursor{postings: w.near}, rarity(len(w.exact)), rarity(min(int(records), len(w.exact)+len(w.near)))}
		if l.scoreOfAll += judges[i].weightOfNearOne; len(w.exact) > 0 {
			judges[i].weightOfNearOne *= nearWeight
		}
	}

	usages := make([]*usage, len(judges))
	named, sieve := cursor{postings: l.union(l.names)}, l.sieve()
	before := func(number int64) int64 { return max(highest(judges, number), named.next(number-1)) }
	for number := before(math.MaxInt64); number > 0; number = before(number) {
		passes := sieve.passes(number)
		if passes == no {
			continue
		}
		score, rank := 0.0, allInOrder
		for i := range judges {
			used, weight := judges[i].exact.seek(number), judges[i].weight
			usages[i] = used
			if used == nil {
				used, weight, rank = judges[i].near.seek(number), judges[i].weightOfNearOne, min(rank, allWordsOrNear)
			}
			if used == nil {
				if !l.wanted[i].mayBridge || usages[i-1] == nil || judges[i+1].exact.seek(number) == nil {
					rank = someWords
				}
				continue
			}
			score += weight * float64(used.count) * (saturation + 1) / (float64(used.count) + damping[used.lengthStep])
			switch {
			case i == 0 || !l.wanted[i-1].hasNext || l.wanted[i-1].stop:
			case usages[i-1] != nil && usages[i] != nil && usages[i-1].mayPrecede(l.wanted[i-1].next):
				score += pairWeight * min(judges[i-1].weight, weight) * (saturation + 1) / (1 + damping[used.lengthStep])
			default:
				rank = min(rank, allWords)
			}
		}
		if named.seek(number) != nil {
			rank = exactName
		}
		found(hit{number, float32(score), rank, passes})
	}
}

// highest returns the newest record below a number that has any token, or zero.
func highest(judges []judge, below int64) (next int64) {
	for i := range judges {
		next = max(next, judges[i].exact.next(below-1), judges[i].near.next(below-1))
	}
	return next
}
