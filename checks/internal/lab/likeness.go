package lab

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

// likeness returns the trial that stopped short in just the way that this one has, or nil: with the same words, and by the
// same blocks of code.
func likeness(trial *record.Trial, sent []browser.Sending) *record.Trial {
	like := trial.Like
	trial.Like = nil
	if like == nil || len(sent) > 0 || trial.Question != nil || trial.Reply.Status != like.Reply.Status || wordsOf(trial) != wordsOf(like) {
		return nil
	}
	sameBlocks := func(a, b record.Function) bool { return a.Start == b.Start && slices.Equal(a.Skipped, b.Skipped) }
	if len(like.Coverage) > 0 && slices.EqualFunc(trial.Coverage, like.Coverage, sameBlocks) {
		return like
	}
	return nil
}

// wordsOf returns a reply without what it repeats of the input.
func wordsOf(trial *record.Trial) string {
	text := trial.Reply.Text
	for _, leaf := range diff.Leaves(string(trial.Input)) {
		text = strings.ReplaceAll(text, leaf, "")
	}
	return text
}

func changedIn(trial *record.Trial, store browser.Store) bool {
	name, _, _ := strings.Cut(store.Name, "~")
	return slices.ContainsFunc(trial.Changes, func(change record.Change) bool { return change.Channel == store.Channel && change.Store == name })
}
