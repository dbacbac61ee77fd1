package plan

import (
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// spreadBy returns the markers that a tool's Plant trials had put into the rows of other owners.
func spreadBy(s *subject) (planted []record.Planted) {
	for index := range s.Tool.Trials {
		if trial := &s.Tool.Trials[index]; trial.Spread != nil {
			planted = append(planted, record.Planted{
				Marker: record.OwnersMarker(trial.Probe.Mark), Tool: s.Tool.Name, Columns: strings.Join(trial.Spread, ", "),
			})
		}
	}
	return planted
}

// seekOwners has the checker's own visitor look for what stands in other owners' rows. Where only those who have
// signed in can read, no fresh visitor could.
func (w *session) seekOwners(writers, seekers []*subject) {
	var planted []record.Planted
	for _, s := range writers {
		planted = append(planted, spreadBy(s)...)
	}
	for _, s := range seekers {
		w.revisit(s, planted, "")
	}
}
