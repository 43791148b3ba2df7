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

// Fixed is the one written answer, or position in the figure, that earns most on a kind's questions, whatever their
// trees.
type Fixed struct {
	Scheme string  `json:"scheme"`
	Answer string  `json:"answer"`
	Earns  float64 `json:"earns"` // the mean share of the marks
	// Chance is what an answer earns that is drawn from the different keys to questions that look alike.
	Chance    float64 `json:"chance"`
	Questions int     `json:"questions"` // how many questions the answer was tried on
}

// guess is a way to write an answer without working the tree.
type guess struct {
	name  string
	typed func(q *question.Part) string
}

// Each guess is marked on every question of the sample, so both are few.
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

// meanShares returns what a way to answer earns on the sample under each of partialSchemes.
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

// look is what a student sees of a question that limits its answers.
type look struct {
	nodes int
	cuts  question.CutType
}

func lookOf(q *question.Part) look { return look{len(q.Tree.Nodes), q.Target.Cuts} }

// randomKey answers with one of the keys to questions of the same look, each as often as the others.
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

// fixedTexts returns the commonest keys, and answers built from what many keys agree on.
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
	// An answer that names a leaf which a tree lacks earns nothing there, so each size of tree has its own.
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

// answer marks each node of the model's tree that more than least keys do, and gives each node its commonest α, β and
// value. The model's control takes the crosses or the picks.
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
