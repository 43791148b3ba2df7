package exam

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"gametree/generator"
	"gametree/question"
)

// BankPlan is a request for a bank.
type BankPlan struct {
	Spec    generator.Spec
	Count   int
	Seed    generator.Seed // if empty, one that nobody can guess
	Jobs    int            // 0 for every core
	Exclude []string       // the paths of exams and banks whose questions to keep out
}

// Bank is a bank that has been shown to be possible, and is ready to be written.
type Bank struct {
	generator.Bank
	Inputs []string // the files that it is made from, which its own must not replace
}

// NewBank prepares a bank.
func NewBank(ctx context.Context, plan BankPlan, o Observer) (*Bank, error) {
	const mostJobs = 256 // each holds batches in memory
	if plan.Count > question.MaxBank {
		return nil, fmt.Errorf("%d is past the limit of 50,000,000 questions", plan.Count)
	}
	b := &Bank{Bank: generator.Bank{
		Count: plan.Count, Seed: cmp.Or(plan.Seed, generator.NewSeed()),
		Jobs:    min(cmp.Or(plan.Jobs, runtime.GOMAXPROCS(0)), mostJobs),
		Exclude: &question.Fingerprints{}, Progress: o.stage("Making questions", plan.Count).add,
	}}
	var err error
	b.Inputs, err = eachQuestion(ctx, plan.Exclude, func(q *question.Question) { b.Exclude.Add(q.Fingerprint) })
	if err != nil {
		return nil, err
	}
	b.Mix, err = generator.NewMix(plan.Spec, generator.ForBank)
	if err != nil {
		return nil, err
	}
	o.note(b.Mix.Notes...)
	return b, nil
}

// eachQuestion visits the questions of banks, and of exams in all their editions. It returns the files that it read.
func eachQuestion(ctx context.Context, paths []string, visit func(*question.Question)) ([]string, error) {
	var files []string
	for _, path := range paths {
		file, err := visitSource(ctx, path, visit)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
		for _, earlier := range earlierRecords(file) {
			if _, err := visitSource(ctx, earlier, visit); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func visitSource(ctx context.Context, path string, visit func(*question.Question)) (string, error) {
	source, err := Open(path)
	if err != nil {
		return "", err
	}
	defer source.Close()
	for entry, err := range source.Entries(ctx) {
		if err != nil {
			return "", err
		}
		visit(&entry.Question)
	}
	return source.Path, nil
}
