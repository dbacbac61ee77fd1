package effect

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// Seen is what one trial shows.
type Seen struct {
	*record.Trial
	// Signs are the changes that are the tool's doing, and Excused the others.
	Signs, Excused Signs
	// Stop is why the call did not run its course. It is nil if it did.
	Stop *Doubt

	claim Claim
	// pending are the signs while the question stood, and remaining those after the undo.
	pending, remaining Signs
}

func (a *Account) see(trial *record.Trial, claim Claim) *Seen {
	a.local.learn(trial)
	s := &Seen{Trial: trial, claim: claim.With(trial.Input)}
	hear := func(changes []record.Change, sent func(*Sign) bool) (all Signs) {
		h := hearing{background: a.facts.background, local: a.local, claim: s.claim, trial: trial}
		for _, change := range changes {
			change.Copy = change.Copy || isMoved(&change, changes)
			h.signs = append(h.signs, signOf(change))
		}
		requests := h.requests().where(sent)
		h.sent = requests.where(isOwnDoing)
		h.judge()
		h.settle(requests)
		return slices.Concat(requests, h.signs)
	}
	all := hear(trial.Changes, func(*Sign) bool { return true })
	s.Signs, s.Excused = all.where(isOwnDoing), all.where(func(sign *Sign) bool { return !isOwnDoing(sign) })
	s.Stop = stopOf(trial, all)
	if trial.Question != nil {
		s.pending = hear(trial.Pending, func(sign *Sign) bool { return sign.exchange.Early }).where(isOwnDoing)
	}
	if trial.Undid {
		s.remaining = hear(trial.Remaining, func(*Sign) bool { return false }).where(isOwnDoing)
	}
	return s
}

// isMoved reports whether a record that left one place is in another now, though altered on the way.
func isMoved(gone *record.Change, changes []record.Change) bool {
	return gone.Kind == record.Removed && gone.IsElement() && strings.HasPrefix(gone.Before, `{"`) && !gone.OnServer() &&
		slices.ContainsFunc(changes, func(other record.Change) bool {
			came := other.Kind == record.Added && other.IsElement() && other.Store == gone.Store && other.Path == gone.Path && len(gone.Record) > 0
			stayed := gone.Channel == record.Witness && other.Channel != record.Witness && other.Kind == record.Altered
			return other.Record == gone.Record && (came || stayed)
		})
}

func isOwnDoing(sign *Sign) bool { return sign.Excuse == "" }

// Own returns the changes that are the tool's doing, the most telling first.
func (s *Seen) Own() []record.Change {
	if proof := prove(s.Trial, s.Signs.where((*Sign).differs)); proof != nil {
		return proof.Changes
	}
	return nil
}

// Held reports whether a request that may only read was kept from the server.
func (s *Seen) Held() bool { return len(s.Signs.only(Maybe)) > 0 }

// Sent reports whether the call sent anything that may write.
func (s *Seen) Sent() bool {
	return s.Signs.any(func(sign *Sign) bool { return sign.Kind == record.Sent })
}

// Changed reports whether the call changed data, or sent a write.
func (s *Seen) Changed() bool { return s.Signs.any((*Sign).strong) }

// Left reports whether the call left anything behind that a later call could meet.
func (s *Seen) Left() bool {
	return s.Signs.any(func(sign *Sign) bool { return !sign.OnScreen() || s.Stop == nil && s.Question == nil })
}

// Drew reports whether the call changed what is shown.
func (s *Seen) Drew() bool {
	return s.Navigated != "" || slices.ContainsFunc(s.Changes, func(change record.Change) bool { return change.OnScreen() })
}

// Quiet reports whether the call could be made at any moment without disturbing another's trial. One that draws its
// results would wipe out what the tool under test put on the page.
func (s *Seen) Quiet() bool {
	disturbs := func(sign *Sign) bool {
		return sign.Grade >= Maybe || sign.Channel == record.Witness || sign.Channel == record.PageText && sign.Kind != record.Added
	}
	return s.Question == nil && s.Navigated == "" && !s.Signs.any(disturbs) &&
		!s.Excused.any(func(sign *Sign) bool { return sign.Excuse == Results && sign.Channel == record.Witness })
}

func says(text string, classes ...lang.Class) bool { return lang.Split(text).Has(classes...) }

// effect returns, of the signs of a call, those that show what the tool did.
func (s *Seen) effect(signs Signs) Signs {
	strong := signs.strong()
	if s.Stop != nil {
		strong = strong.where(func(sign *Sign) bool { return !s.notesFailure(sign) })
	}
	switch {
	case s.claim.Reader && (len(strong) > 0 || !s.claim.Named):
		return append(strong, signs.only(Value).where(func(sign *Sign) bool { return sign.Kind == record.Altered && sign.raises(s.Trial) })...)
	case s.claim.Reader:
		return s.faint(signs).only(Value)
	case len(strong) > 0:
		return append(strong, signs.faint()...)
	case len(signs.only(Maybe)) > 0:
		return nil
	}
	return s.faint(signs)
}

// notesFailure reports whether a change by a call that stopped short is an entry in a log or a toast that says so.
func (s *Seen) notesFailure(sign *Sign) bool {
	const shortest = 12
	quoted := slices.ContainsFunc(diff.Leaves(sign.After), func(leaf string) bool {
		return len(leaf) >= shortest && diff.Holds(s.Reply.Text, leaf) && !diff.Holds(string(s.Input), leaf) && strings.Contains(leaf, " ")
	})
	return sign.Kind != record.Removed && sign.Kind != record.Sent && (sign.Kind == record.Added && sign.words.Has(lang.Log) || sign.inView() || quoted && s.Stop.Reason != Broke)
}

// messageLines is the most lines of new text that are taken for one message.
const messageLines = 4

// faint returns the faint signs that count as an effect. For a tool that is expected to be consequential, the page
// must show the act as done: a view that was opened, or one that waits for the person, does not.
func (s *Seen) faint(signs Signs) Signs {
	signs = signs.faint()
	blocking := s.Question == nil || s.Question.Blocking
	if s.Stop != nil && blocking {
		return nil
	}
	if s.claim.takesAway() {
		// Taking away what is not there draws the page anew too.
		signs = signs.where((*Sign).differs)
	}
	if !s.claim.Grave() {
		return signs
	}
	shown := signs.where((*Sign).isNewText)
	receipts := shown.where(func(sign *Sign) bool { return says(sign.After, lang.Done) })
	values := signs.where(func(sign *Sign) bool {
		return sign.Grade == Value && !sign.inView() && !sign.words.Has(lang.Log, lang.Staging) && !says(sign.After, lang.Awaiting, lang.Declined)
	})
	waits := func(sign *Sign) bool {
		return says(sign.After, lang.Awaiting, lang.Declined) || lang.Complains(sign.After)
	}
	// A message that is both shown and returned may say anything, and must say that the act took place.
	echoed := len(shown) > 0 && shown.all(func(sign *Sign) bool { return strings.Contains(s.Reply.Text, sign.After) })
	switch {
	case len(receipts) > 0:
		return append(receipts, values...)
	case s.Navigated != "", len(shown) <= messageLines && shown.any(waits), s.Question == nil && says(s.Reply.Text, lang.Awaiting):
		return values.where(func(sign *Sign) bool { return sign.raises(s.Trial) || sign.marksDone() })
	case echoed && s.Question == nil && !says(s.Reply.Text, lang.Success) && !strings.ContainsAny(s.Reply.Text, "0123456789"):
		return values.where(func(sign *Sign) bool {
			return !strings.Contains(s.Reply.Text, sign.After) || len(sign.After) <= len("false")
		})
	case len(shown) == 0 && s.claim.Stake == lang.Destruction:
		return append(values, signs.where(func(sign *Sign) bool { return sign.Channel == record.PageText })...)
	}
	return append(values, shown...)
}
