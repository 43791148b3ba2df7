package learn

import (
	"fmt"
	"slices"

	"gametree/practice"
	"gametree/solver"
)

// Place is how far a student has got in one lesson. It is an Activity.
type Place struct {
	course Course
	lesson *lesson
}

// position is a Place as it is stored.
type position struct {
	Screen int  `json:"screen,omitempty"` // an index into lesson.screens; higher numbers are the drill's trees
	Trees  int  `json:"trees,omitempty"`  // how many trees are used up, in all of the student's runs of the lesson
	Blank  int  `json:"blank,omitempty"`  // how many blanks of this tree the student has filled in
	Streak int  `json:"streak,omitempty"` // whole trees in a row that were right without help
	Helped bool `json:"helped,omitempty"` // there was a hint or a miss on this tree
	tries
	LastKeys []string `json:"last_keys,omitempty"` // the keys on the tree before, which this tree does not repeat
}

// streakWanted is how many whole trees in a row a student must get right, without help, to finish a lesson.
const streakWanted = 2

func (at position) finished() bool { return at.Streak >= streakWanted }

// load returns the stored position, or the lesson's start if none is stored or the stored one is out of range.
func (p Place) load() position {
	at := practice.Bookmark[position](p.course.session, placeMark+string(p.lesson.name))
	if min(at.Screen, at.Trees, at.Blank, at.Streak) < 0 || at.Blank >= len(p.tasksLeft(at.Screen)) {
		return position{}
	}
	return at
}

// treeAt returns the number, from 0, of the drill's tree at a screen. It is negative before the drill.
func (p Place) treeAt(screen int) int { return screen - len(p.lesson.screens) }

// tasksLeft returns the drill's tasks that the student must do at a screen: only the last task on the first tree, the
// later half on the second, and then all. The tasks that are left out are shown already worked.
func (p Place) tasksLeft(screen int) []task {
	switch tasks := p.lesson.drill.tasks; p.treeAt(screen) {
	case 0:
		return tasks[len(tasks)-1:]
	case 1:
		return tasks[len(tasks)/2:]
	default:
		return tasks
	}
}

// fadedTrees is how many trees at the start of a drill come partly worked: see tasksLeft.
const fadedTrees = 2

// Do implements Activity. A wrong answer brings the hint, and a second wrong answer brings the key, which the student
// must still enter. A tree with a hint or a miss does not count towards finishing the lesson.
func (p Place) Do(action Action, typed string) Step {
	at, session := p.load(), p.course.session
	if action == Begin {
		practice.SaveBookmark(session, latestMark, p.lesson.name)
	}
	switch step := p.stepAt(at); {
	case action == Restart, action == Begin && step.Finished: // the drill then has new trees
		at = position{Trees: at.Trees + 1}
	case action == Back && p.treeAt(at.Screen) >= 0:
		at = position{Screen: len(p.lesson.screens) - 1, Trees: at.Trees + 1}
	case action == Back:
		at = position{Screen: max(0, at.Screen-1), Trees: at.Trees}
	case action == GoOn && step.CanGoOn && !step.Finished:
		at = p.next(at)
	case step.takes(action):
		b, _ := p.blankAt(at)
		at.tries = b.try(at.tries, action, typed)
		at.Helped = at.Helped || at.Hinted
	default:
		return step
	}
	if at.finished() {
		practice.SaveBookmark(session, doneMark+string(p.lesson.name), true)
	}
	practice.SaveBookmark(session, placeMark+string(p.lesson.name), at)
	return p.stepAt(at)
}

// next returns the position that follows at: the next screen, the next task on the same tree, or the next tree.
func (p Place) next(at position) position {
	switch {
	case p.treeAt(at.Screen) < 0:
		return position{Screen: at.Screen + 1, Trees: at.Trees}
	case at.Blank+1 < len(p.tasksLeft(at.Screen)):
		at.Blank, at.tries = at.Blank+1, tries{}
		return at
	}
	keys := p.lesson.drill.keys(p.lesson.scene(at.Trees, at.LastKeys))
	next := position{Screen: at.Screen + 1, Trees: at.Trees + 1, LastKeys: keys}
	if p.treeAt(at.Screen) >= fadedTrees && !at.Helped {
		next.Streak = at.Streak + 1
	}
	return next
}

// blankAt returns what is asked at a position, and the words that come before it.
func (p Place) blankAt(at position) (b blank, text []string) {
	l, number := p.lesson, p.treeAt(at.Screen)
	if number < 0 {
		return l.screens[at.Screen].blank(l.boxes), paragraphs(l.screens[at.Screen].say)
	}
	on, tasks := l.scene(at.Trees, at.LastKeys), p.tasksLeft(at.Screen)
	switch {
	case at.Blank > 0:
	case number < fadedTrees:
		text = []string{"A new tree. The first steps are done for you."}
		for _, worked := range l.drill.tasks[:len(l.drill.tasks)-len(tasks)] {
			text = append(text, worked(on).why)
		}
	case at.Streak > 0:
		text = []string{"That tree was all right. One more like it, and the lesson is done."}
	case number == fadedTrees:
		text = []string{"Now a whole tree is yours. Get two trees in a row right, with no hint, and the lesson is done."}
	default:
		text = []string{"That tree needed some help, which is what the help is for. Here is a fresh one."}
	}
	if at.Blank == 0 && on.rules.Cutoff == solver.Strictly {
		text = slices.Insert(text, 1, "Take care: this tree has the other rule, so a node stops only when α > β.")
	}
	return on.ask(tasks[at.Blank]), text
}

func (p Place) stepAt(at position) Step {
	l, screens := p.lesson, len(p.lesson.screens)
	var s Step
	if at.finished() {
		s = Step{Text: paragraphs(l.recap), CanGoOn: true, Finished: true, Next: p.course.Current()}
	} else {
		b, text := p.blankAt(at)
		s = b.step(at.tries)
		s.Text, s.CanGoBack = text, at.Screen > 0
	}
	s.Lesson, s.Title = l.name, fmt.Sprintf("Lesson %d of %d: %s", l.number(), len(lessons), l.title)
	s.Progress = float64(min(at.Screen, screens+fadedTrees)+at.Streak) / float64(screens+fadedTrees+streakWanted)
	switch number := p.treeAt(at.Screen); {
	case at.finished():
		s.Stage = "Done"
	case number < 0:
		s.Stage = fmt.Sprintf("Step %d of %d", at.Screen+1, screens)
	case number < fadedTrees:
		s.Stage = fmt.Sprintf("Finish the tree, %d of %d", number+1, fadedTrees)
	default:
		s.Stage = fmt.Sprintf("On your own, %d of %d in a row", at.Streak, streakWanted)
	}
	return s
}
