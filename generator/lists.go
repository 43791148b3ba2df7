package generator

import (
	"fmt"
	"slices"
	"strings"
)

// allows reports whether a list has the item, or is empty and so allows any.
func allows[T comparable](list []T, item T) bool {
	return len(list) == 0 || slices.Contains(list, item)
}

// only returns a new list of the items that are wanted.
func only[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !wanted(item) })
}

// prefer removes the items that are not good and reports true. If none is good, it keeps them all and reports false.
func prefer[T any](list *[]T, good func(T) bool) bool {
	kept := only(*list, good)
	if len(kept) > 0 {
		*list = kept
	}
	return len(kept) > 0
}

func join[T fmt.Stringer](items []T) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return strings.Join(names, ", ")
}

// cheapest returns the first item with the least cost, in lexicographic order. The list must not be empty.
func cheapest[T any](list []T, cost func(T) []int) T {
	best, least := list[0], cost(list[0])
	for _, item := range list[1:] {
		if its := cost(item); slices.Compare(its, least) < 0 {
			best, least = item, its
		}
	}
	return best
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
