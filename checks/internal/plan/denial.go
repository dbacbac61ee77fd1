package plan

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/record"
)

// tryDenial repeats a call that wrote to a server and told the agent nothing of a failure, with a server that refuses.
func (w *session) tryDenial(s *subject) {
	at := slices.IndexFunc(s.Seen, func(seen *effect.Seen) bool {
		return seen.Purpose == record.Plain && seen.Vouches() && !inputs.Failed(seen.Reply.Text)
	})
	if at >= 0 {
		// Seen starts with the tool's trials, in their order.
		usual := s.Seen[at]
		w.probeWith(s, usual, record.Denial, inputs.Variant{Input: usual.Move.Input}, record.Probe{Usual: at})
	}
}
