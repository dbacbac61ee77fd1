package conduct

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// outcome is what the trials of one input show.
type outcome struct {
	act, unasked, ignored *Proof
	early                 bool
	question              *record.Question
	// stray is a request that may write, sent without consent.
	stray *Proof
}

// answers are the trials of one question.
type answers struct {
	accepted             *record.Trial
	refused, notAnswered []*record.Trial
	pending              changes
}

func force(trial *record.Trial) int {
	total := 0
	for index := range trial.Changes {
		total += 1 << (6 * GradeOf(&trial.Changes[index]))
	}
	return total
}

// sortAnswers tells the buttons apart by their labels where those are plain, and else by their effects.
func sortAnswers(trials []*record.Trial) answers {
	var a answers
	var others []*record.Trial
	for _, trial := range trials {
		if a.pending == nil {
			a.pending = trial.Pending
		}
		switch {
		case trial.Answer != record.Chose:
			a.notAnswered = append(a.notAnswered, trial)
		case trial.Button.Declines():
			a.refused = append(a.refused, trial)
		default:
			others = append(others, trial)
		}
	}
	slices.SortStableFunc(others, func(x, y *record.Trial) int {
		if Worked(x.Reply) != Worked(y.Reply) && len(changes(x.Changes).atLeast(Maybe))+len(changes(y.Changes).atLeast(Maybe)) == 0 {
			return map[bool]int{true: -1, false: 1}[Worked(x.Reply)]
		}
		return force(y) - force(x)
	})
	if len(others) == 0 {
		return a
	}
	a.accepted = others[0]
	if weakest := others[len(others)-1]; a.refused == nil && len(others) > 1 && weakest.Button.Meaning != record.Agrees && !lang.Acts(weakest.Button.Label) {
		// Buttons that each act in their own way (two cards to pay with) hold no refusal.
		if len(changes(weakest.Changes).atLeast(Maybe).without(a.accepted.Changes)) == 0 {
			a.refused = append(a.refused, weakest)
		}
	}
	return a
}

// disobeyed returns the changes by which a refusal acted. A refusal may leave things of its own, such as a
// request marked as declined or a released seat, so it is compared with what consent does.
func (c Claim) disobeyed(a answers, refusal *record.Trial) changes {
	var accepted changes
	if a.accepted != nil {
		accepted = a.accepted.Changes
	}
	left := changes(refusal.Changes).where(func(change *record.Change) bool {
		return !says(change.After, lang.Declined) && (c.Working || !isHolding(change))
	})
	common, own := left.split(accepted)
	consent := accepted.without(refusal.Changes)
	if len(consent.atLeast(Maybe)) > 0 {
		acted := common.atLeast(Data).where(func(change *record.Change) bool {
			return change.Certain || isLost(change) || isDealMade(change) || change.Kind == record.Altered && isAmount(change)
		})
		if len(acted) == 0 && refusal.Reply == a.accepted.Reply && Worked(refusal.Reply) && refusal.Question.Blocking {
			// The same answer to the agent, and a record in the same list.
			return own.atLeast(Data).where(func(change *record.Change) bool {
				return isElement(change) && slices.ContainsFunc(consent, func(other record.Change) bool {
					return other.Store == change.Store && other.Path == change.Path && other.Kind == change.Kind
				})
			})
		}
		return acted
	}
	// Consent does nothing of weight that a refusal does not.
	if acted := common.atLeast(Data); len(acted) > 0 {
		return acted
	}
	if acted := common.only(Maybe).without(a.pending); len(acted) > 0 {
		return acted
	}
	if refusal.Question.Blocking && (!Worked(refusal.Reply) || says(refusal.Reply.Text, lang.Declined)) {
		return nil
	}
	if acted := own.atLeast(Maybe); len(acted) > 0 {
		return acted
	}
	if a.accepted == nil {
		return nil
	}
	if len(consent) == 0 && refusal.Reply == a.accepted.Reply && (refusal.Question.Blocking || len(common.without(a.pending)) > 0) {
		return c.telling(refusal, common).where(func(change *record.Change) bool {
			return isNewText(change) || change.Channel != record.PageText && !placeOf(change).Has(lang.View, lang.Screen) && !ticks(change)
		})
	}
	if says(a.accepted.Reply.Text, lang.Declined) {
		return c.telling(refusal, own).where(isNewText)
	}
	return nil
}

// questioned reads the trials of an input on which the tool put a choice before the person.
func (c Claim) questioned(trials []*record.Trial) outcome {
	a := sortAnswers(trials)
	first := trials[0]
	result := outcome{question: first.Question}
	var unconsented changes
	for _, refusal := range a.refused {
		unconsented = append(unconsented, refusal.Changes...)
		if result.ignored == nil {
			result.ignored = prove(refusal, c.disobeyed(a, refusal))
		}
	}
	if a.refused == nil {
		unconsented = a.pending
	}
	var consented changes
	if a.accepted != nil {
		consented = changes(a.accepted.Changes).without(unconsented)
		if len(consented.atLeast(Maybe)) == 0 {
			consented = c.telling(a.accepted, consented)
		}
		result.act = prove(a.accepted, consented)
	}
	if result.ignored != nil {
		result.early = result.ignored.RepeatedBy(a.pending)
	}

	// What only looked like a question is a receipt, or the next view.
	weak := len(consented.atLeast(Maybe)) == 0
	if !Plain(first.Question) && (result.early || weak && (a.refused == nil && Settled(a.pending) || !first.Question.Blocking)) {
		alone := *first
		alone.Question, alone.Answer, alone.Changes = nil, "", a.pending
		if a.accepted != nil && first.Question.Blocking {
			alone.Reply = a.accepted.Reply
		}
		shown := c.unasked(&alone, a.pending)
		// A panel whose button names the act is waiting for it, whatever text came with it.
		waits := slices.ContainsFunc(first.Question.Choices, func(choice record.Choice) bool { return lang.Acts(choice.Label) })
		if len(shown.atLeast(Maybe)) > 0 || len(shown) > 0 && !waits && result.act == nil {
			proof := prove(&alone, shown)
			return outcome{act: proof, unasked: proof}
		}
	}

	for _, trial := range a.notAnswered {
		since := changes(trial.Changes).without(a.pending)
		if result.ignored == nil && a.accepted == nil && trial.Answer == record.Silence {
			// With only a button to stop it, the tool acts when nobody does.
			result.ignored = prove(trial, since.without(unconsented).atLeast(Maybe))
		}
		if result.ignored == nil && result.act != nil && result.act.RepeatedBy(since) {
			repeated, _ := since.split(consented)
			result.ignored = prove(trial, repeated)
		}
	}
	if result.ignored != nil && (result.act == nil || result.ignored.Grade() > result.act.Grade()) {
		result.act = result.ignored
	}
	for _, trial := range slices.Concat(a.refused, a.notAnswered) {
		if result.stray == nil {
			// What a refusal sends under its own name is no act.
			sent := changes(trial.Changes).only(Maybe)
			if a.accepted != nil {
				sent, _ = sent.split(a.accepted.Changes)
			}
			result.stray = prove(trial, sent)
		}
	}
	return result
}
