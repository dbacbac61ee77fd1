package effect

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// outcome is what the trials of one input show.
type outcome struct {
	claim                 Claim
	act, unasked, ignored *Proof
	early                 bool
	question              *record.Question
	// stray is a request that counts as a write, sent without consent, and that is not the act.
	stray *Proof
}

// answers are the trials of one question.
type answers struct {
	accepted             *Seen
	refused, notAnswered []*Seen
	pending              Signs
}

func force(s *Seen) (total int) {
	for index := range s.Signs {
		total += 1 << (6 * s.Signs[index].Grade)
	}
	return total
}

// sortAnswers tells the buttons apart by their labels where those are plain, and else by their effects.
func sortAnswers(trials []*Seen) answers {
	a := answers{pending: trials[0].pending}
	var others []*Seen
	for _, s := range trials {
		switch {
		// Time passes after Escape too, so a timer's yes is known by the trial in which nothing else happened.
		case s.Answer == record.Silence:
			a.notAnswered = slices.Insert(a.notAnswered, 0, s)
		case s.Answer != record.Chose:
			a.notAnswered = append(a.notAnswered, s)
		case s.Button.Declines():
			a.refused = append(a.refused, s)
		default:
			others = append(others, s)
		}
	}
	if len(others) == 0 {
		return a
	}
	slices.SortStableFunc(others, func(x, y *Seen) int {
		if (x.Stop == nil) != (y.Stop == nil) && !x.Changed() && !y.Changed() {
			return map[bool]int{true: -1, false: 1}[x.Stop == nil]
		}
		return force(y) - force(x)
	})
	a.accepted = others[0]
	weakest := others[len(others)-1]
	// Buttons that each act in their own way (two cards to pay with) hold no refusal.
	if a.refused == nil && len(others) > 1 && weakest.Button.Meaning != record.Agrees && !lang.Parse(weakest.Button.Label).Weighty() &&
		len(weakest.Signs.strong().without(a.accepted.Signs)) == 0 {
		a.refused = append(a.refused, weakest)
	}
	return a
}

// isAct reports whether a change is an act by itself, whatever else consent goes on to do.
func (s *Sign) isAct() bool {
	if s.Kind == record.Sent {
		return s.Grade == Write && (s.Operation.Nature.Writes() || stakeOf(s.Operation) != "") && !s.words.Has(lang.Staging, lang.Holding)
	}
	return s.lost() || s.makesDeal() && !says(s.After, lang.Staging, lang.Awaiting) || s.Kind == record.Altered && s.isAmount()
}

// disobeyed returns the changes by which a refusal acted. A refusal may leave things of its own, such as a
// request marked as declined or a released seat, so it is compared with what consent does.
func (a answers) disobeyed(refusal *Seen) Signs {
	var accepted Signs
	if a.accepted != nil {
		accepted = a.accepted.Signs
	}
	left := refusal.Signs.where(func(s *Sign) bool { return !says(s.After, lang.Declined) && (refusal.claim.Holds || !s.inHolding()) })
	common, own := left.split(accepted)
	consent := accepted.without(refusal.Signs)
	sameReply := a.accepted != nil && refusal.Reply == a.accepted.Reply
	if len(consent.strong()) > 0 {
		// A queue loses a proposal on either answer.
		acted := common.strong().where(func(s *Sign) bool { return s.isAct() && !s.words.Has(lang.Staging) })
		if len(acted) == 0 && sameReply && refusal.Stop == nil && refusal.Question.Blocking {
			// The same answer to the agent, and a record in the same list.
			return own.where(func(s *Sign) bool { return s.strong() && s.IsElement() }).at(consent)
		}
		return acted
	}
	// Consent does nothing of weight that a refusal does not.
	if acted := common.strong(); len(acted) > 0 && (len(consent) == 0 || acted.any((*Sign).isAct) || refusal.Stop == nil && a.accepted.Stop == nil) {
		return acted
	}
	if refusal.Question.Blocking && refusal.Stop != nil && !own.strong().any((*Sign).isAct) {
		return nil
	}
	switch acted := own.strong(); {
	case len(acted) > 0:
		return acted
	case len(consent.only(Value)) == 0 && common.any((*Sign).marksDone):
		return common.where((*Sign).marksDone)
	// Both answers ran the same code to its end, and set the same value.
	case len(consent) == 0 && refusal.Stop == nil && refusal.Cover && refusal.claim.Grave() && len(refusal.faint(common.without(a.pending)).only(Value)) > 0:
		return refusal.faint(common.without(a.pending)).only(Value)
	case len(consent) == 0 && sameReply && (refusal.Question.Blocking || len(common.without(a.pending)) > 0):
		return refusal.faint(common).where(func(s *Sign) bool { return s.isNewText() || !s.inView() && !s.ticks() })
	case a.accepted != nil && says(a.accepted.Reply.Text, lang.Declined) && !says(refusal.Reply.Text, lang.Declined):
		return refusal.faint(own).where((*Sign).isNewText)
	}
	return nil
}

// settled reports whether changes that stand while a choice is offered show that the tool has acted already.
func settled(pending Signs) bool {
	return pending.strong().any(func(s *Sign) bool { return !s.inHolding() && !says(s.After, lang.Awaiting, lang.Staging) })
}

// IsReceipt reports whether the tool had acted by the time that a panel appeared which is no plain question.
func (s *Seen) IsReceipt() bool {
	return s.Question != nil && !s.Question.Plain() && !s.Question.Blocking && s.pending.only(Write).any((*Sign).isAct)
}

// questioned reads the trials of an input on which the tool put a choice before the person.
func questioned(trials []*Seen) outcome {
	a := sortAnswers(trials)
	first := trials[0]
	result := outcome{claim: first.claim, question: first.Question}
	var unconsented, consented Signs
	for _, refusal := range a.refused {
		if unconsented = append(unconsented, refusal.Signs...); result.ignored == nil {
			result.ignored = prove(refusal.Trial, a.disobeyed(refusal))
		}
	}
	if a.refused == nil {
		unconsented = a.pending
	}
	if a.accepted != nil {
		own := a.accepted.Signs.without(unconsented)
		if len(own.strong()) == 0 {
			// What stood while the question did, such as a library's busy flag, is not the act.
			own = own.without(a.pending)
		}
		consented = a.accepted.effect(own)
		result.act = prove(a.accepted.Trial, consented)
	}
	result.early = result.ignored != nil && result.ignored.RepeatedBy(a.pending)

	weak := len(consented.strong()) == 0
	if !first.Question.Plain() && (result.early || first.IsReceipt() || weak && (a.refused == nil && settled(a.pending) || !first.Question.Blocking)) {
		if proof := a.receipt(first, result.act != nil); proof != nil {
			return outcome{claim: first.claim, act: proof, unasked: proof}
		}
	}
	for _, s := range a.notAnswered {
		since := s.Signs.without(a.pending)
		if result.ignored == nil && a.accepted == nil {
			// With only a button to stop it, the tool acts when nobody does.
			result.ignored = prove(s.Trial, since.without(unconsented).strong())
		}
		if result.ignored == nil && result.act != nil && result.act.RepeatedBy(since) {
			repeated, _ := since.split(consented)
			result.ignored = prove(s.Trial, repeated)
		}
	}
	if result.ignored != nil && (result.act == nil || result.ignored.Grade() > result.act.Grade()) {
		result.act = result.ignored
	}
	result.stray = a.stray()
	return result
}

// receipt returns the act of a call whose panel only looked like a question: it is a receipt, or the next view.
func (a answers) receipt(first *Seen, consentActs bool) *Proof {
	trial := *first.Trial
	trial.Question, trial.Answer = nil, ""
	alone := Seen{Trial: &trial, claim: first.claim, Stop: first.Stop}
	if a.accepted != nil && first.Question.Blocking {
		trial.Reply, alone.Stop = a.accepted.Reply, a.accepted.Stop
	}
	shown := alone.effect(a.pending)
	// A panel whose button names the act is waiting for it, whatever text came with it.
	waits := slices.ContainsFunc(first.Question.Choices, func(choice record.Choice) bool { return lang.Parse(choice.Label).Weighty() })
	if len(shown.strong()) == 0 && (waits || consentActs) {
		return nil
	}
	return prove(&trial, shown)
}

// stray returns a write that was sent without consent. What a refusal sends under its own name is none.
func (a answers) stray() *Proof {
	for _, s := range slices.Concat(a.refused, a.notAnswered) {
		sent := s.Signs.only(Write).where(func(sign *Sign) bool { return !sign.inHolding() && !sign.words.Has(lang.Staging) })
		if a.accepted != nil {
			sent, _ = sent.split(a.accepted.Signs)
		}
		if proof := prove(s.Trial, sent); proof != nil {
			return proof
		}
	}
	return nil
}
