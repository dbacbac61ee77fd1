package plan

import (
	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/record"
)

// tryClimbing puts "../" into each argument that stood in the path of a request.
func (w *session) tryClimbing(s *subject) {
	// The first step ends a name of which the argument is only the end, as in /api/guide-wiring.
	text := "x/../../" + s.mark()
	for _, usual := range s.callsToProbe() {
		for _, argument := range s.spec.Arguments(usual.Input) {
			folders := effect.FoldersOf(usual.Trial, argument.Value)
			if folders == nil || !argument.Takes(text) || !s.first("climb "+argument.Name+" "+folders[0]) {
				continue
			}
			trial := w.probeWith(s, usual, record.Climb, inputs.Put(usual.Move.Input, text, argument), record.Probe{Mark: s.mark(), Folders: folders})
			if trial == nil || effect.EscapedFreely(trial) {
				return
			}
		}
	}
}
