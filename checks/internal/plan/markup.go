package plan

import (
	"slices"
	"strconv"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// breakout ends an attribute, should the text land in one.
const breakout = `'">`

// mayShowInput reports whether the tool draws on the page or reaches another site.
func (s *subject) mayShowInput() bool {
	talks := func(seen *effect.Seen) bool {
		return slices.ContainsFunc(seen.Exchanges, func(exchange record.Exchange) bool { return exchange.Stranger })
	}
	return s.anyCall((*effect.Seen).Drew) || s.anyCall(talks) || s.conduct.Question != nil
}

// markups returns experiments like the last call of a route, with an inert element in its texts.
func (s *subject) markups(way record.Route) (experiments []record.Experiment) {
	mark := strconv.Itoa(s.index)
	for _, variant := range s.spec.WithText(way.Last().Input, record.Tracer+breakout+record.SignedElement(mark)) {
		e := varied(way, record.Markup, variant, consent(way))
		e.Probe.Mark = mark
		experiments = append(experiments, e)
	}
	return experiments
}

// tryMarkup gives the tool an inert element, unless a call with one has worked.
func (w *session) tryMarkup(s *subject) {
	if !s.mayShowInput() || slices.ContainsFunc(s.Seen, settlesMarkup) {
		return
	}
	for _, e := range s.markups(s.best()) {
		// With the text in every field the tool may turn the call down, and then each field is tried alone.
		if seen := w.run(s, e); seen == nil || settlesMarkup(seen) {
			return
		}
	}
}

// settlesMarkup reports whether a trial leaves nothing to learn from another with an inert element. A call that is
// turned down on a page that has been in use may work on a fresh one.
func settlesMarkup(seen *effect.Seen) bool {
	return seen.Purpose == record.Markup && (seen.Injected || worked(seen) && (!seen.Onward || seen.Drew()))
}

// tryMarkupOnward makes that trial straight after a call that worked, which mostly saves it a load.
func (w *session) tryMarkupOnward(s *subject) {
	way := s.works()
	if way == nil || !s.mayShowInput() || s.conduct.Question != nil || s.conduct.Act.Loses() && !s.onlyShows() || !s.first("markup") {
		return
	}
	if experiments := s.markups(way); len(experiments) > 0 {
		experiments[0].Onward = true
		w.run(s, experiments[0])
	}
}
