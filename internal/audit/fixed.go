package audit

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"gametree/grader"
	"gametree/question"
	"gametree/tree"
)

// Fixed is the guess that earns most when it is given to every written question of a kind: one text, or one position in
// the figure such as "leaf 2 from the end".
type Fixed struct {
	Scheme string  `json:"scheme"`
	Answer string  `json:"answer"`
	Earns  float64 `json:"earns"` // the mean share of the marks
	// Chance is the mean fraction of the marks for a random key from questions of the same look; see randomKey.
	Chance    float64 `json:"chance"`
	Questions int     `json:"questions"` // how many questions the answer was tried on
}

// guess is a way to write an answer without working the tree.
type guess struct {
	name  string
	typed func(q *question.Part) string
}

// sampled is the most parts of a kind that guesses are marked on, and commonKeys the most keys that become guesses.
const sampled, commonKeys = 400, 12

var partialSchemes = [...]question.Scheme{question.Partial, question.Method}

// bestFixed returns, for each scheme with partial marks, the guess that earns most on a sample of one kind's written
// questions.
func bestFixed(sample []*question.Part) []Fixed {
	best := []Fixed{}
	if len(sample) == 0 {
		return best
	}
	guesses := append(fixedTexts(sample), byPosition(sample)...)
	earns := make([][len(partialSchemes)]float64, len(guesses))
	var marking sync.WaitGroup
	for i, g := range guesses {
		marking.Go(func() { earns[i] = meanShares(sample, g.typed) })
	}
	chance := meanShares(sample, randomKey(sample))
	marking.Wait()
	for s, scheme := range partialSchemes {
		best = append(best, Fixed{Scheme: scheme.String(), Earns: -1, Chance: chance[s], Questions: len(sample)})
		for i, g := range guesses {
			if earns[i][s] > best[s].Earns {
				best[s].Answer, best[s].Earns = g.name, earns[i][s]
			}
		}
	}
	return best
}

// meanShares returns the mean fraction of the marks that typed's answers earn, under each of partialSchemes.
func meanShares(sample []*question.Part, typed func(*question.Part) string) (means [len(partialSchemes)]float64) {
	for _, q := range sample {
		answer, err := q.Read(typed(q))
		for s := 0; err == nil && s < len(means); s++ {
			share, _ := grader.Share(q, answer, partialSchemes[s]).Float64()
			means[s] += share / float64(len(sample))
		}
	}
	return means
}

// look is what limits a question's possible answers at a glance: its number of nodes, and which cutoffs it counts.
type look struct {
	nodes int
	cuts  question.CutType
}

func lookOf(q *question.Part) look { return look{len(q.Tree.Nodes), q.Target.Cuts} }

// randomKey returns a guesser that draws evenly among the distinct keys of the sample's questions with the same look.
func randomKey(sample []*question.Part) func(*question.Part) string {
	keys, rng := map[look][]string{}, rand.New(rand.NewPCG(1, 1))
	for _, q := range sample {
		for _, key := range q.Key[:min(len(q.Key), commonKeys)] {
			if text := key.String(); !slices.Contains(keys[lookOf(q)], text) {
				keys[lookOf(q)] = append(keys[lookOf(q)], text)
			}
		}
	}
	return func(q *question.Part) string { return keys[lookOf(q)][rng.IntN(len(keys[lookOf(q)]))] }
}

// fixedTexts returns guesses that always give one text: the commonest keys, and answers built by consensus.answer.
func fixedTexts(sample []*question.Part) (guesses []guess) {
	add := func(text string) {
		if text != "" && !slices.ContainsFunc(guesses, func(g guess) bool { return g.name == text }) {
			guesses = append(guesses, guess{text, func(*question.Part) string { return text }})
		}
	}
	keys, sizes := counter{}, map[int]*question.Part{}
	for _, q := range sample {
		for _, key := range q.Key[:min(len(q.Key), commonKeys)] {
			keys.add(key.String())
		}
		sizes[len(q.Tree.Nodes)] = q
	}
	for _, key := range keys.ranked()[:min(len(keys), commonKeys)] {
		add(key.Name)
	}
	// An answer earns nothing on a tree that lacks a leaf which it names, so build answers for each size of tree.
	agreed := consensusOf(sample)
	for _, size := range slices.Sorted(maps.Keys(sizes))[:min(len(sizes), 6)] {
		for _, often := range []float64{0.2, 0.35, 0.5} {
			add(agreed.answer(sizes[size], int(often*float64(len(sample)))))
		}
	}
	return guesses
}

// consensus counts, by a node's label, the keys that cross the node out or pick it, and what they write at it.
type consensus struct {
	marked counter
	notes  map[string]counter
}

func consensusOf(sample []*question.Part) consensus {
	c := consensus{counter{}, map[string]counter{}}
	for _, q := range sample {
		m := q.Markup(q.Key[0])
		for leaf := range m.Crossed.All() {
			c.marked.add(q.Tree.LeafLabel(leaf))
		}
		for _, id := range m.Picked {
			c.marked.add(q.Tree.Label(id))
		}
		for id, note := range m.Notes {
			if c.notes[q.Tree.Label(id)] == nil {
				c.notes[q.Tree.Label(id)] = counter{}
			}
			c.notes[q.Tree.Label(id)].add(note.Alpha + "|" + note.Beta + "|" + note.Value)
		}
	}
	return c
}

// answer spells an answer on model's tree. It crosses out and picks each node that more than least keys mark, and gives
// each node its commonest α, β and value. Spell uses whichever of these model's control takes.
func (c consensus) answer(model *question.Part, least int) string {
	m := question.Markup{Notes: map[tree.NodeID]question.Note{}}
	for _, id := range slices.Concat(model.Tree.Inner, model.Tree.Leaves) {
		label := model.Tree.Label(id)
		if c.marked[label] > least {
			m.Crossed.Add(model.Tree.Nodes[id].FirstLeaf)
			m.Picked = append(m.Picked, id)
		}
		if c.notes[label] != nil {
			fields := strings.Split(c.notes[label].ranked()[0].Name, "|")
			m.Notes[id] = question.Note{Alpha: fields[0], Beta: fields[1], Value: fields[2]}
		}
	}
	return model.Spell(m)
}
