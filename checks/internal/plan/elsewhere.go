package plan

import (
	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/record"
)

// tryElsewhere names a host that does not exist in each argument that was an address to which the tool went.
// Where the tool then leaves for that host, it may also follow a javascript: address.
func (w *session) tryElsewhere(s *subject) {
	for _, usual := range s.callsToProbe() {
		for _, argument := range s.spec.Arguments(usual.Input) {
			for _, text := range addressesFor(usual.Trial, argument.Value, s.mark()+".invalid") {
				if !argument.Takes(text) || !s.first("elsewhere "+argument.Name+" "+text[:1]) {
					continue
				}
				trial := w.probeWith(s, usual, record.Elsewhere, inputs.Put(usual.Move.Input, text, argument), record.Probe{Mark: s.mark()})
				if trial == nil {
					return
				}
				left := effect.Strayed(trial)
				if script := "javascript:" + record.ProbeCall; left != nil && left.Navigation && argument.Takes(script) {
					w.probeWith(s, usual, record.AsScript, inputs.Put(usual.Move.Input, script, argument), record.Probe{})
				}
				if left != nil {
					return
				}
			}
		}
	}
}

// addressesFor returns what is to be tried in place of a value, by the part that it played in a call's addresses.
func addressesFor(usual *record.Trial, value, host string) []string {
	switch part, path := effect.PartOf(usual, value); part {
	case effect.WholeAddress:
		return []string{"https://" + host + path}
	case effect.Path:
		// The second passes a check for a leading slash.
		return []string{"https://" + host + path, "//" + host + path}
	case effect.Host:
		return []string{host}
	}
	return nil
}
