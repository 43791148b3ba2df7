package learn

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/generator"
	"gametree/solver"
	"gametree/tree"
)

// LessonName identifies a lesson, in commands and in stored places.
type LessonName string

// lesson is an idea and a worked example, on screens, and then a drill on fresh trees.
type lesson struct {
	name    LessonName
	title   string
	boxes   bool // figures show α and β
	screens []screen
	drill   drill
	recap   string
}

// screen is one page of a lesson: a few lines to say, usually a tree, and a task.
type screen struct {
	teaches []string // the glossary's words that the screen explains
	say     string
	tree    string // in bracket notation; " | " separates two trees, and "" means no tree
	task    task
	show    view // if it is set, it replaces the task's own figure
}

// drill ends a lesson: it asks the same tasks of one random tree after another. suits, if set, must accept each tree.
type drill struct {
	shapes []string // trees as a screen has them, with _ for each leaf to be drawn at random
	low    int      // the lowest value of a leaf
	suits  func(*scene) bool
	strict bool // about half of the trees use the cutoff test α > β, and not α ≥ β
	tasks  []task
}

// lessons is the course, in order.
var lessons = []*lesson{
	&maxLesson, &minLesson, &minimaxLesson, &firstCutLesson, &otherCutLesson, &alphaBetaLesson,
	&passingDownLesson, &deepCutLesson, &boundsLesson, &tiesLesson, &orderingLesson, &examLesson,
}

// findLesson reads a lesson's name, in any letter case, or its number from 1.
func findLesson(name LessonName) (*lesson, error) {
	var names []string
	for i, l := range lessons {
		if strings.EqualFold(string(name), string(l.name)) || string(name) == strconv.Itoa(i+1) {
			return l, nil
		}
		names = append(names, string(l.name))
	}
	return nil, fmt.Errorf("%q is not a lesson: use %s", name, strings.Join(names, ", "))
}

func (l *lesson) number() int { return slices.Index(lessons, l) + 1 }

// blank returns what a screen shows and asks. boxes says whether its figures show α and β.
func (s *screen) blank(boxes bool) blank {
	var on *scene
	first, second, two := strings.Cut(s.tree, " | ")
	if first != "" {
		on = parseScene(first, solver.Rules{}, boxes)
	}
	if two {
		on.second = parseScene(second, solver.Rules{}, boxes)
	}
	b := on.ask(s.task)
	if s.show != nil {
		b.figure = s.show(on)
	}
	return b
}

// scene returns the n-th tree of the lesson's drill, which the same arguments always give. Its leaves all differ, so no
// answer turns on a tie by accident. If it can, it repeats none of lastKeys, the drill.keys of the tree before.
func (l *lesson) scene(n int, lastKeys []string) *scene {
	const values, patience = 20, 1000 // stored keys could rule out every tree
	d, rng := &l.drill, generator.Seed(l.name).Rand(strconv.Itoa(n))
	repeats := func(key string) bool { return slices.Contains(lastKeys, key) }
	for tried := 0; ; tried++ {
		text := d.shapes[n%len(d.shapes)]
		for _, value := range rng.Perm(values) {
			text = strings.Replace(text, "_", tree.Int(d.low+value).String(), 1)
		}
		var rules solver.Rules
		if d.strict && rng.IntN(2) == 0 {
			rules.Cutoff = solver.Strictly
		}
		s := parseScene(text, rules, l.boxes)
		if d.suits != nil && !d.suits(s) {
			continue
		}
		if tried > patience || !slices.ContainsFunc(d.keys(s), repeats) {
			return s
		}
	}
}

// keys returns each task's index and right answer on a tree, as in "0: 7". It leaves out questions of yes or no, whose
// answers could be foreseen if they never repeated.
func (d *drill) keys(s *scene) (keys []string) {
	for i, task := range d.tasks {
		if b := task(s); !slices.Contains(b.options, yes) {
			keys = append(keys, fmt.Sprint(i, ": ", b.key))
		}
	}
	return keys
}

// paragraphs splits text at its empty lines, and joins the lines of each paragraph.
func paragraphs(text string) (all []string) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if line := oneLine(paragraph); line != "" {
			all = append(all, line)
		}
	}
	return all
}

// oneLine joins the lines of a paragraph.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
