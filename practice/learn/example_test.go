package learn_test

import (
	"fmt"
	"time"

	"gametree/practice"
	"gametree/practice/learn"
)

func Example() {
	course := learn.Open(practice.Open(practice.NoStore{}, time.Now))
	place, _ := course.Place("min")
	step := place.Do(learn.Begin, "")
	fmt.Println(step.Figures[0].Tree, step.Prompt)
	fmt.Println(place.Do(learn.Answer, "8").Hint)
	fmt.Println(place.Do(learn.Answer, "3").Reply[0])
	fmt.Println(place.Do(learn.GoOn, "").Stage)
	// Output:
	// [7,3,8] What is the value of A?
	// MIN chooses at A, and wants the lowest number. The choices are worth 7, 3 and 8.
	// At A, MIN takes the lowest of 7, 3 and 8, so A is worth 3.
	// Step 2 of 4
}
