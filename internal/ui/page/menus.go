package page

import (
	"cmp"

	"gametree/generator"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree"
	"gametree/tree/notation"
)

// menu is one setting as the page offers it. A menu with no choices is a text box.
type menu struct {
	Name    generator.Setting `json:"name"`
	Title   string            `json:"title"`
	Choices []option          `json:"choices,omitempty"` // the first is the default, and has no value
	Example string            `json:"example,omitempty"`
}

type option struct {
	Value string `json:"value"`
	Title string `json:"title"`
	About string `json:"about,omitempty"`
}

type example struct {
	Title  string `json:"title"`
	Choice Choice `json:"choice"`
}

type menusView struct {
	Kinds      []option  `json:"kinds"`
	Questions  []menu    `json:"questions"`
	Rules      []menu    `json:"rules"`
	Search     []menu    `json:"search"` // the menus of the Explore section
	Examples   []example `json:"examples"`
	Forms      string    `json:"forms"`    // help text on the ways to write a tree
	Homework   int       `json:"homework"` // the number of questions in the homework
	Past       int       `json:"past"`     // the number of past questions
	FirstVisit bool      `json:"firstVisit"`
}

var gameTitles = map[string]string{"grundy": "Grundy's game", "tictactoe": "Tic-tac-toe"}

func questionMenus() []menu {
	levels := menu{Name: generator.SetDifficulty, Title: "Difficulty", Choices: []option{{Title: "Any"}}}
	for _, level := range question.Difficulties() {
		levels.Choices = append(levels.Choices, option{Value: level.String(), Title: question.Capitalised(level.String())})
	}
	forms := menu{Name: generator.SetForm, Title: "Answer by", Choices: []option{
		{Title: "Any way"}, {Value: "nat", Title: "A number"}, {Value: "mcq", Title: "One option"},
		{Value: "msq", Title: "Several options"}, {Value: "written", Title: "Writing"},
	}}
	syllabuses := menu{Name: generator.SetSyllabus, Title: "Syllabus"}
	syllabuses.Choices = []option{{"", "Standard", "Minimax and alpha-beta (the default)"}}
	for _, syllabus := range generator.Syllabuses() {
		syllabuses.Choices = append(syllabuses.Choices, option{syllabus.Name, syllabus.Short, syllabus.Title})
	}
	games := menu{Name: generator.SetGame, Title: "Game", Choices: []option{{Title: "None"}}}
	for _, name := range tree.GameNames() {
		title := cmp.Or(gameTitles[name], question.Capitalised(name))
		games.Choices = append(games.Choices, option{Value: name, Title: title})
	}
	return []menu{syllabuses, games, levels, forms}
}

func ruleMenus() []menu {
	players := []option{{Title: "MAX"}, {Value: "min", Title: "MIN"}}
	menus := []menu{{Name: generator.SetRoot, Title: "First to move", Choices: players}}
	for _, rule := range solver.AllRules() {
		m := menu{Name: generator.Setting(rule.Name), Title: rule.Title, Example: rule.Value}
		for i, value := range rule.Choices {
			if i == 0 {
				value = ""
			}
			m.Choices = append(m.Choices, option{Value: value, Title: question.Capitalised(rule.Titles[i])})
		}
		menus = append(menus, m)
	}
	return menus
}

var examples = []example{
	{"Alpha-beta", Choice{oneTree: "[[[3,5],[6,9]],[[1,2],[0,-1]]]"}},
	{"A deep cutoff", Choice{oneTree: "[[[[3,5],[2,7]],[[10,4],[6,1]]],[[[2,8],[1,9]],[[0,5],[7,3]]]]"}},
	{"Chance nodes", Choice{oneTree: "[chance[1/4:8,3/4:4],chance[min[3,9],min[8,12]]]"}},
	{"Pruning at chance nodes", Choice{oneTree: "[chance[8,6,7],chance[1,2,9]]", "bounds": "0..10"}},
	{"Negamax", Choice{oneTree: "[[3,5],[2,8,1]]", "search": "negamax"}},
	{"SSS*", Choice{oneTree: "[[[3,1],[4,2]],[[6,7],[9,8]]]", "search": "sss"}},
	{"Progressive deepening", Choice{oneTree: "A[B=2[3,1],C=4[4,6],D=7[8,5]]", "search": "deepening"}},
	{"Three players", Choice{oneTree: "[[(1,2,6),(4,3,3)],[(6,1,2),(5,4,1)]]", "search": "maxn"}},
	{"Nim", Choice{oneTree: "nim:1,2"}},
	{"Tic-tac-toe", Choice{oneTree: "tictactoe:XOX/OX./..O"}},
}

func (e *Engine) menus(struct{}) (menusView, error) {
	branching := menu{Name: generator.SetBranching, Title: "Branching, for bare leaves", Example: "2"}
	view := menusView{
		Questions: questionMenus(), Rules: ruleMenus(), Search: append(ruleMenus(), branching),
		Examples: examples, Forms: notation.Forms, Past: len(e.course.PastQuestions()),
		FirstVisit: e.course.FirstVisit(),
	}
	for _, kind := range kinds.All() {
		view.Kinds = append(view.Kinds, option{Value: kind.Traits().Name, Title: kind.Traits().Title})
	}
	if e.homework != nil {
		view.Homework = len(e.homework.Papers[0].Questions)
	}
	return view, nil
}
