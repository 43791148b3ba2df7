package kinds

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gametree/question"
)

// registered holds every kind by its rank, which is its place in menus and lists.
var registered = map[int]question.Kind{}

// register adds a kind to All and Parse, and returns it. Each kind has a rank of its own.
func register(rank int, kind question.Kind) question.Kind {
	if registered[rank] != nil {
		panic(fmt.Sprint("two kinds have the rank ", rank))
	}
	registered[rank] = kind
	return kind
}

// All returns every kind, in order of rank.
func All() []question.Kind {
	var all []question.Kind
	for _, rank := range slices.Sorted(maps.Keys(registered)) {
		all = append(all, registered[rank])
	}
	return all
}

// Default returns the kinds to ask when a spec names none.
func Default() []question.Kind {
	return []question.Kind{RootValue, BestMove, PrunedLeaves, PrunedCount, UnknownRange, Statements}
}

// Names returns the names of the kinds.
func Names(list []question.Kind) []string {
	names := make([]string, len(list))
	for i, kind := range list {
		names[i] = kind.Traits().Name
	}
	return names
}

// Parse reads a kind's name in any letter case.
func Parse(name string) (question.Kind, error) {
	for _, kind := range registered {
		if strings.EqualFold(name, kind.Traits().Name) {
			return kind, nil
		}
	}
	return nil, fmt.Errorf("%q is not a kind: use %s", name, strings.Join(Names(All()), ", "))
}
