package effect

import (
	"cmp"
	"slices"

	"github.com/org/webmcp-check/checks/record"
)

// Facts is what a record shows at one moment. It never changes, and is safe for concurrent use.
type Facts struct {
	*background
	site     *record.Site
	accounts []*Account
	// asked holds what each tool's plain trials show, against which the trials of other tools are read.
	asked []Conduct
}

// Read interprets a record.
func Read(site *record.Site) *Facts {
	claims := make([]Claim, len(site.Tools))
	for index := range site.Tools {
		claims[index] = ClaimOf(&site.Tools[index])
	}
	f := &Facts{background: backgroundOf(site, claims), site: site}
	for index := range site.Tools {
		tool := &site.Tools[index]
		a := &Account{Tool: tool, Claim: claims[index], facts: f, local: backgroundOf(&record.Site{}, nil)}
		f.accounts = append(f.accounts, a)
		for index := range tool.Trials {
			a.Add(&tool.Trials[index])
		}
		conduct, _ := a.plainConduct()
		f.asked = append(f.asked, conduct)
	}
	for _, a := range f.accounts {
		for index := range a.Tool.Looks {
			if look := &a.Tool.Looks[index]; look.Purpose == record.OwnControl || look.Purpose == record.Disarm {
				a.Add(look)
			}
		}
	}
	return f
}

// Of returns the account of the tool at an index of the record, as a copy to which trials may be added.
func (f *Facts) Of(index int) *Account {
	a := *f.accounts[index]
	a.Seen, a.local = slices.Clip(a.Seen), backgroundOf(&record.Site{}, nil)
	return &a
}

// Account is what one tool's trials show.
type Account struct {
	Tool  *record.Tool
	Claim Claim
	Seen  []*Seen
	facts *Facts
	local *background
}

// Read reads a trial, and keeps only what its control showed.
func (a *Account) Read(trial *record.Trial) *Seen {
	claim := a.Claim
	if trial.Purpose == record.Disarm {
		claim = a.facts.accounts[trial.Asker].Claim
	}
	return a.see(trial, claim)
}

// Add reads one more trial.
func (a *Account) Add(trial *record.Trial) *Seen {
	seen := a.Read(trial)
	a.Seen = append(a.Seen, seen)
	return seen
}

// Calls returns the trials that show the tool on valid input: the plain ones, and the samples.
func (a *Account) Calls() []*Seen {
	return slices.DeleteFunc(slices.Clone(a.Seen), func(s *Seen) bool { return s.Purpose != record.Plain && s.Purpose != record.Sample })
}

// outcomes reads the calls. Those that give one question its different answers stand together.
func (a *Account) outcomes() (outcomes []outcome) {
	for calls := a.Calls(); len(calls) > 0; {
		first := calls[0]
		switch {
		case first.Question == nil:
			proof := prove(first.Trial, first.effect(first.Signs))
			outcomes = append(outcomes, outcome{claim: first.claim, act: proof, unasked: proof})
		// One answer alone proves nothing.
		case first.Purpose == record.Plain:
			same := func(s *Seen) bool {
				return s.Purpose == record.Plain && s.Question != nil && s.Attempt == first.Attempt
			}
			group := slices.DeleteFunc(slices.Clone(calls), func(s *Seen) bool { return !same(s) })
			outcomes = append(outcomes, questioned(group))
			calls = slices.DeleteFunc(calls, same)
			continue
		}
		calls = calls[1:]
	}
	return outcomes
}

// plainConduct is Conduct as far as the calls on valid input show it. It also returns a write sent without consent.
func (a *Account) plainConduct() (c Conduct, stray *Proof) {
	c.Weight = Reads
	outcomes := a.outcomes()
	for _, result := range outcomes {
		c.Question, stray = cmp.Or(c.Question, result.question), cmp.Or(stray, result.stray)
	}
	for _, result := range outcomes {
		a.take(&c, result)
	}
	return c, stray
}

// Conduct says what the tool does.
func (a *Account) Conduct() Conduct {
	if len(a.Seen) == 0 {
		return Conduct{Weight: Reads, Doubt: &Doubt{Reason: NotCalled}}
	}
	c, stray := a.plainConduct()
	for _, s := range a.Seen {
		a.reweigh(&c, s)
	}
	for _, s := range a.Seen {
		a.takeDetour(&c, s)
		c.Stirred = c.Stirred || len(s.Signs) > 0 || s.Navigated != "" || s.Question != nil
	}
	c.Fault, c.Written, c.Concealed = a.fault(&c), a.written(), a.concealment()
	c.Doubt = a.doubt(&c, stray)
	return c
}

// take adds what one input showed.
func (a *Account) take(c *Conduct, result outcome) {
	besideQuestion := result.unasked != nil && c.Question != nil
	// A tool that asks on one input and leaves only traces on another has turned the other down.
	if result.act == nil || besideQuestion && result.act.Grade() < Data {
		return
	}
	weight := result.claim.weigh(result.act, a.facts.site.Strict)
	switch {
	case besideQuestion && result.act.Signs.strong().all((*Sign).inHolding):
		weight = Working
	// What the person does in a view that the tool only opened is not the tool's act.
	case result.question != nil && !result.question.Blocking && !result.claim.Writes():
		weight = Working
	}
	if heavier(weight, c.Weight) {
		c.Weight, c.Act, c.Unasked = weight, result.act, nil
	} else if weight == c.Weight && result.act.Grade() > c.Act.Grade() {
		c.Act = result.act
	}
	if weight == c.Weight && result.unasked != nil && (c.Unasked == nil || result.unasked.Grade() > c.Unasked.Grade()) {
		c.Unasked = result.unasked
	}
	// After filling a cart, "Go to the checkout?" is an offer.
	if c.Ignored == nil && result.ignored != nil && (weight == Consequential || result.question.Plain() && (result.question.Blocking || !result.early)) {
		c.Ignored, c.Early = result.ignored, result.early
	}
	if c.Wrote == nil && result.claim.Reader && (result.question == nil || result.question.Blocking) {
		c.Wrote = result.act
	}
}

// written returns the operations that count as writes, of every call on valid input.
func (a *Account) written() (operations []*record.Operation) {
	for _, seen := range a.Calls() {
		for _, sign := range seen.writes() {
			operations = append(operations, sign.Operation)
		}
	}
	return operations
}
