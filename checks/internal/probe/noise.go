package probe

import (
	"regexp"
	"slices"
	"sync"

	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/record"
)

// place is where a change is, whatever its values.
type place struct {
	channel     record.Channel
	store, path string
	// Losing a record is never excused by another's arrival at the same place.
	removal bool
}

var figures = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w.-]*\d[\w.:-]*`) })

func placeOf(change *record.Change) place {
	at := place{change.Channel, change.Store, change.Path, change.Kind == record.Removed && change.Channel != record.PageText}
	switch {
	case change.Channel == record.Socket:
		// Everything on a socket has one address, so a heartbeat is known by its text.
		at.path = figures().ReplaceAllString(change.After[:min(len(change.After), 24)], "#")
	case change.Certain:
		at.path = "certain"
	}
	return at
}

// noise holds the places that move under tools that read, with those tools.
type noise map[place][]*subject

// learn notes what moved under a tool that is said to read. Loss of data and certain writes are never noise, or two
// lying readers would excuse each other; nor is a request whose answer the tool needed.
func (n noise) learn(s *subject) {
	if !s.claim.Reader {
		return
	}
	for _, trial := range s.tool.Trials {
		if trial.Question != nil || trial.Navigated != "" || trial.Purpose != record.Plain {
			continue
		}
		for _, change := range trial.Changes {
			grade := conduct.GradeOf(&change)
			grows := grade == conduct.Data && (change.Kind == record.Added || change.Kept)
			if at := placeOf(&change); (grade == conduct.Trace || grows || grade == conduct.Maybe && change.Unread && conduct.Worked(trial.Reply)) && len(n[at]) < 2 && !slices.Contains(n[at], s) {
				n[at] = append(n[at], s)
			}
		}
	}
}

// without returns the changes of s that are not at a place where another tool's reading moves things too.
func (n noise) without(s *subject, changes []record.Change) []record.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change record.Change) bool {
		readers := n[placeOf(&change)]
		others := len(readers)
		if slices.Contains(readers, s) {
			others--
		}
		// One reader that writes must not hide every honest writer of the same data.
		if !s.claim.Reader && conduct.GradeOf(&change) == conduct.Data {
			return others > 1
		}
		return others > 0
	})
}
