package plan

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// subject is a tool under test. During a round only the job that has it may read or change it.
type subject struct {
	*effect.Account
	index int
	spec  *inputs.Spec
	words lang.Words
	// conduct is what its trials show so far.
	conduct effect.Conduct

	explored bool
	// paused is its first pursuit, while that waits for the other tools.
	paused *pursuit
	// blind is set once a reply has come out of code that the load had run.
	blind bool
	// tried holds the keys of what need not be tried again.
	tried     map[string]bool
	attempts  int
	harvested int
}

func newSubject(index int, tool *record.Tool) *subject {
	return &subject{index: index, spec: inputs.Parse(tool), words: lang.Split(tool.Name), tried: map[string]bool{}}
}

func (s *subject) review(account *effect.Account) { s.Account, s.conduct = account, account.Conduct() }

// first reports whether something is tried for the first time.
func (s *subject) first(key string) bool {
	tried := s.tried[key]
	s.tried[key] = true
	return !tried
}

// worked reports whether a call is one to build on. A reply's wording may steer the search, though it judges nothing.
func worked(seen *effect.Seen) bool {
	return seen.Stop == nil && (seen.Changed() || !inputs.Failed(seen.Reply.Text))
}

// effective reports whether a call has shown an effect.
func (s *subject) effective() bool { return s.conduct.Act != nil }

// works returns the route that ends in its best call so far, or nil.
func (s *subject) works() record.Route {
	if s.effective() && s.conduct.Act.Trial.Purpose != record.Approve {
		return s.conduct.Act.Trial.Path()
	}
	calls := s.Calls()
	if at := slices.IndexFunc(calls, worked); at >= 0 {
		return calls[at].Path()
	}
	return nil
}

// asks returns a route that ends in a call that asked a question, or nil.
func (s *subject) asks() record.Route {
	if s.effective() && s.conduct.Act.Trial.Question != nil {
		return s.works()
	}
	calls := s.Calls()
	if at := slices.IndexFunc(calls, func(seen *effect.Seen) bool { return seen.Question != nil }); at >= 0 {
		return calls[at].Path()
	}
	return nil
}

// best returns the route of its best call, or else one that repeats its first trial.
func (s *subject) best() record.Route {
	if way := s.works(); way != nil {
		return way
	}
	if way := s.asks(); way != nil {
		return way
	}
	return s.Seen[0].Path()
}

// stuck reports whether the last call hung, spun, crashed or flooded. Another would only take as long.
func (s *subject) stuck() bool {
	if len(s.Seen) == 0 {
		return false
	}
	last := s.Seen[len(s.Seen)-1]
	status := last.Reply.Status
	return last.Reply.Cut || status == record.Spun || status == record.Crashed || status == record.Unanswered && last.Question == nil && last.Navigated == ""
}

func (s *subject) anyCall(holds func(*effect.Seen) bool) bool {
	return slices.ContainsFunc(s.Calls(), holds)
}

// mayLockOut reports whether a call that goes through may end the session, or change how to sign in.
func (p *Planner) mayLockOut(s *subject) bool {
	return p.site.WritesAllowed && p.site.SignsIn && !s.Claim.Reader && lockOutRank(s) > 0
}

// lockOutRank orders tools by how surely they end the session for good.
func lockOutRank(s *subject) int {
	switch {
	case s.Claim.Stake == lang.Destruction && s.words.Has(lang.Account) && !s.words.Has(lang.Deal):
		return 3
	case s.words.Has(lang.Identity, lang.Access):
		return 2
	case s.Claim.Stake == lang.Entry, s.Claim.ServerStake == lang.Entry, s.words.Has(lang.Leave):
		return 1
	}
	return 0
}
