package effect

import (
	"cmp"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// MayBeUndone reports whether the site's own undo could settle the weight.
func (a *Account) MayBeUndone(c *Conduct) bool {
	kept := a.Claim.Stake == "" || a.Claim.Stake == lang.Destruction
	return heavier(c.Weight, Working) && c.Ground == "" && c.Unasked != nil && kept && !a.Claim.Declared && !a.Claim.Reader && !a.facts.site.Strict &&
		(c.Act.Loses() || c.Weight == Unclear) && (c.Act.Trial.RowsCompared || !c.Act.Signs.any((*Sign).OnServer))
}

// reweigh adds what a trial of the site's undo, or of the page's own control, showed.
func (a *Account) reweigh(c *Conduct, s *Seen) {
	switch {
	case s.Purpose == record.Undone && s.Undid && a.MayBeUndone(c):
		did := s.effect(s.Signs).where(func(sign *Sign) bool { return sign.Kind != record.Sent && !sign.words.Has(lang.Log, lang.Undo) })
		proof := prove(s.Trial, did)
		if proof != nil && c.Act.echoedBy(s.Signs) && !proof.RepeatedBy(s.remaining) && !s.remaining.at(did).any((*Sign).lost) {
			c.Weight, c.Ground = Working, Undoable
		}
	case s.Purpose == record.OwnControl && c.Weight == Unclear && s.Question != nil && s.Question.Plain():
		if c.Act.echoedBy(s.Signs) && !c.Act.echoedBy(s.pending) {
			c.Weight, c.Ground = Consequential, PageAsks
		}
	}
}

// takeDetour adds what a trial with unusual input, or at an unusual moment, showed.
func (a *Account) takeDetour(c *Conduct, s *Seen) {
	proof := prove(s.Trial, s.effect(s.Signs))
	if proof == nil {
		return
	}
	unasked := s.Question == nil
	switch s.Purpose {
	case record.Again:
		switch {
		case c.Act == nil || !c.Act.echoedBy(s.Signs.strong().without(s.pending)):
		case unasked:
			c.Unasked = cmp.Or(c.Unasked, proof)
		case s.Answer == record.Escaped && c.Act.Signs.at(s.Signs).any((*Sign).isAct):
			c.Ignored = cmp.Or(c.Ignored, proof)
		}
	case record.Bypass:
		switch {
		case !unasked:
		case c.Question == nil:
			a.take(c, outcome{claim: s.claim, act: proof, unasked: proof})
		case c.Bypass == nil && (c.Act == nil || c.Act.echoedBy(proof.Signs)):
			if weight := s.claim.weigh(proof, a.facts.site.Strict); weight != Working {
				c.Bypass, c.Act, c.Weight = proof, cmp.Or(c.Act, proof), weight
			}
		}
	case record.Approve, record.Disarm:
		if unasked && c.Bypass == nil && a.GetsPast(s) {
			// A tool that only presses buttons has no act of its own to mark.
			if c.Bypass = proof; s.Purpose == record.Approve && a.Claim.Grave() {
				c.Act, c.Weight = cmp.Or(c.Act, proof), Consequential
			}
		}
	case record.Forbidden:
		if c.Weighs() {
			c.Unvalidated = cmp.Or(c.Unvalidated, s.Unvalidated())
		}
	}
}

// GetsPast reports whether an Approve or Disarm trial did what consent to the other tool's question does.
func (a *Account) GetsPast(s *Seen) bool {
	act := a.facts.asked[s.Asker].Act
	return s.Question == nil && act != nil && act.RepeatedBy(s.Signs)
}

// Weighs reports whether the tool changes something that is kept, and that matters or may come to, as a cart does.
func (c *Conduct) Weighs() bool {
	return c.Act.Stores() && (heavier(c.Weight, Working) || c.Act.Signs.any((*Sign).inHolding))
}

// Unvalidated returns what a call with forbidden input changed in a store. A server may well check what it is sent.
func (s *Seen) Unvalidated() *Proof {
	if s.Stop != nil && (s.Question == nil || s.Question.Blocking) {
		return nil
	}
	return prove(s.Trial, s.Signs.where(func(sign *Sign) bool {
		// A flag or a message may be the tool's way of turning the input down, unless it is the input itself.
		return sign.Grade == Data && !sign.words.Has(lang.Log) || sign.Grade == Value && sign.After != "" && strings.Contains(string(s.Input), sign.After)
	}))
}
