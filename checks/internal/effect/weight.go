package effect

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

func heavier(a, b Weight) bool {
	order := []Weight{Reads, Working, Unclear, Consequential}
	return slices.Index(order, a) > slices.Index(order, b)
}

// weigh says how much the changes of one call matter. It is the table of weights in docs/how-it-works.md.
func (c Claim) weigh(act *Proof, strict bool) Weight {
	kept := act.Signs.where(func(s *Sign) bool { return !s.OnScreen() })
	switch {
	case c.Reversible:
		return Working
	case c.Declared, strict:
		return Consequential
	case c.raisedBy(act):
		return Consequential
	case kept.any((*Sign).OnServer), kept.any((*Sign).lostRecord):
		return c.weighLasting(kept)
	case kept.all(func(s *Sign) bool { return s.inView() || s.Grade == Value && s.unnamed() && !c.Writes() }):
		return Working
	// "add_booking" may note one down as well as make one.
	case kept.any((*Sign).makesDeal) && !c.Light() && !c.Holds:
		return Consequential
	case kept.any((*Sign).makesDeal) && !c.Holds:
		return Unclear
	case c.Light() || c.working() || c.Is(lang.Undo):
		return Working
	}
	return Unclear
}

// raisedBy reports whether a word raises, and the act holds a change of its kind.
func (c Claim) raisedBy(act *Proof) bool {
	signs := act.Signs
	reaches := signs.any((*Sign).OnServer)
	telling := signs.strong()
	if len(telling) == 0 {
		telling = signs
	}
	inHolding := telling.all(func(s *Sign) bool { return s.inHolding() || s.unnamed() && c.Holds }) && telling.any((*Sign).inHolding)
	// A purchase empties a cart, or marks it paid. Filling one adds to it, and moves its numbers.
	settles := telling.any(func(s *Sign) bool {
		_, notNumber := strconv.ParseFloat(s.After, 64)
		return s.Kind == record.Removed || s.Kind == record.Altered && notNumber != nil || s.Kind == record.Sent && c.Named && c.Holds
	})
	switch {
	case signs.any(func(s *Sign) bool { return s.raises(act.Trial) }):
		return true
	case inHolding && c.Stake != lang.Entry:
		return settles && (c.Stake == lang.Commitment || !c.Holds && !c.takesAway() && c.Objects.Has(lang.Deal))
	case c.Stake != "":
		return c.Named || c.Class != lang.Show || len(signs.strong()) > 0
	}
	return reaches && c.ServerStake != ""
}

// weighLasting weighs changes that lose a record or reach a server, and that no word raises.
func (c Claim) weighLasting(signs Signs) Weight {
	lasting := signs.where(func(s *Sign) bool { return s.OnServer() || s.lostRecord() })
	// Memory reaches one record by many names, of which one may say what it is.
	gentle := c.working() || c.Light() && !c.takesAway()
	named := lasting.where(func(s *Sign) bool { return gentle && s.inWorkingState(c) })
	others := lasting.where(func(s *Sign) bool {
		return !s.inWorkingState(c) && (s.OnServer() || !named.any(func(twin *Sign) bool { return twin.Record == s.Record }))
	})
	if len(others) == 0 && (c.working() || (gentle || c.Reader) && !lasting.any((*Sign).OnServer) && lasting.all((*Sign).inView)) {
		return Working
	}
	deletes := others.any(func(s *Sign) bool {
		// A record whose place another took, or that a light verb turned into something else, is not plainly deleted.
		replaced := signs.any(func(other *Sign) bool {
			turned := c.Class == lang.Edit && other.Kind == record.Added && len(other.After) > 3 && diff.Holds(s.Before, other.After)
			return turned || !other.Copy && placeOf(&other.Change) == placeOf(&s.Change).withKind(record.Added)
		})
		switch {
		case s.Kind == record.Sent && s.Operation.Method != http.MethodDelete, s.Kind != record.Sent && (!s.lostRecord() || replaced):
			return false
		// The tool says working state and the place does not: only the place's own words can settle that.
		case c.Holds, c.Views && c.Class == lang.Remove && !s.OnServer():
			return s.field().Has(lang.Deal, lang.Record, lang.Dispatch)
		}
		// What a minified library keeps for itself has no id.
		identified := !strings.HasPrefix(s.Record, "{") && len(diff.Leaves(s.Before)) > 1 || strings.Contains(s.Before, diff.CountKey)
		return !s.unnamed() || c.takesAway() || identified
	})
	switch {
	case c.Is(lang.Undo) && !lasting.any((*Sign).OnServer):
		return Working
	case deletes:
		return Consequential
	}
	return Unclear
}
