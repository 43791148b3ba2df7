package exam

import "fmt"

// Remedy is what a teacher can do about a refusal.
type Remedy uint8

// The remedies.
const (
	ReplaceOrMove Remedy = iota // replace the exam that is there, or choose another folder
	FreshOrMove                 // start a new book, or choose another folder
	RepeatOrFresh               // first bring what gave the earlier results, or start a new book
	NamePaper                   // say which paper the answers are for
	GiveClass                   // give a roster or a number of sets
	ExcludeExam                 // exclude the exam of the same seed, or give no seed
	DropSeed                    // give no seed
	NameEdition
	NameStudent
	NameEntry
	AddToRoster
	AcceptRules   // accept other rules, since no one answer suits every paper
	UndoFirst     // undo the ruling that stands in the way
	SettleFirst   // settle the student's review
	AdjustInstead // change the total, and not the question's marks
)

// Refusal is a request that cannot be met as it stands.
type Refusal struct {
	Why    string
	Remedy Remedy
}

func (r *Refusal) Error() string { return r.Why }

// Refuse returns a *Refusal with the remedy, and a message that is formatted as by fmt.Sprintf.
func Refuse(remedy Remedy, format string, args ...any) error {
	return &Refusal{fmt.Sprintf(format, args...), remedy}
}
