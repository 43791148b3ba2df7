package desk

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"gametree/generator"
	"gametree/internal/ui/advice"
	"gametree/question"
	"gametree/tree/notation"
)

// questionForm is the form in which the teacher chooses questions. A setting with empty text is not set.
type questionForm struct {
	Settings map[generator.Setting]string `json:"settings"`
	Count    int                          `json:"count"` // how many questions; 0 for the default, which section explains
	Trees    string                       `json:"trees"` // the teacher's own trees, as text; never a file's name
}

// section parses the form. With no count, the section has a question for each of the teacher's trees and each kind that
// was named, or usual questions if there are no trees.
func (w questionForm) section(c call, usual int) (generator.Section, error) {
	section := generator.Section{Count: w.Count}
	for _, setting := range generator.Settings() {
		text := w.Settings[setting]
		if strings.TrimSpace(text) == "" {
			continue
		}
		if err := section.Spec.Set(setting, text); err != nil {
			return section, fmt.Errorf("%s: %w", advice.SettingTitle(setting), err)
		}
	}
	if w.Count < 0 {
		return section, errors.New("the number of questions must be 1 or more")
	} else if strings.TrimSpace(w.Trees) == "" {
		section.Count = cmp.Or(w.Count, usual)
		return section, nil
	}
	sources, err := notation.Split(w.Trees)
	if err != nil {
		return section, err
	} else if len(sources) == 0 {
		return section, errors.New("there is no tree in what was typed")
	}
	section.Trees = &generator.OwnTrees{Sources: sources}
	named := len(section.Spec.Kinds)
	section.Count = max(cmp.Or(w.Count, named*len(sources)), len(sources))
	if section.Count < named {
		c.note(fmt.Sprintf("%d things were ticked for %s, so not all are asked: ask them as parts, or add questions",
			named, question.Count(section.Count, "question", "questions")))
	}
	return section, nil
}
