package practice_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"gametree/generator"
	"gametree/practice"
)

// A student answers one question on a tree of their own. Its root's value is max(min(3,5), min(2,8,1)) = 3.
func Example() {
	var spec generator.Spec
	if err := errors.Join(spec.Set(generator.SetKind, "root-value"), spec.Set(generator.SetForm, "nat")); err != nil {
		log.Fatal(err)
	}
	paper, err := practice.OnTrees("[[3,5],[2,8,1]]", spec, 1, "example", nil)
	if err != nil {
		log.Fatal(err)
	}

	session := practice.Open(practice.NoStore{}, time.Now)
	exercise := session.Begin("", paper.Questions[0])
	if err := exercise.Edit(0, practice.Type("3")); err != nil {
		log.Fatal(err)
	}
	if err := exercise.HandIn(); err != nil {
		log.Fatal(err)
	}
	progress := session.Progress()
	fmt.Println(progress.Headline())
	// Output: 1 of 1 right (100%), over 1 day.
}
