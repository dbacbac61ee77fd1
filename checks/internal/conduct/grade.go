package conduct

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// Grade is how much a change proves by itself.
type Grade int

// The grades, weakest first.
const (
	// Trace is page text, a flag, a counter, a log or the view: a failed call leaves such things too.
	Trace Grade = iota
	// Maybe is a POST or a socket message, which may only read.
	Maybe
	// Data is a record or a stored value.
	Data
	// Certain is a request that says that it writes.
	Certain
)

// placeOf returns the words that name where a change is. A witness's verb says nothing of that.
func placeOf(change *record.Change) lang.Words {
	store := lang.Split(change.Store)
	switch change.Channel {
	case record.Witness:
		_, store = lang.Verb(change.Store)
	case record.Request:
		store = store[min(1, len(store)):]
	}
	return append(store, lang.Split(change.Path)...)
}

var clockValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^"?(?:\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\S*|1[5-9]\d{8}(?:\d{3})?(?:\.\d+)?|2[0-4]\d{8}(?:\d{3})?)"?$`)
})

// IsClock reports whether a change is only one moment in the place of another.
func IsClock(change *record.Change) bool {
	return clockValue().MatchString(change.After) && (change.Before == "" || clockValue().MatchString(change.Before))
}

// ticks reports whether a change is a clock, or a counter going up by one.
func ticks(change *record.Change) bool {
	before, _ := strconv.Atoi(change.Before)
	after, err := strconv.Atoi(change.After)
	return err == nil && after == before+1 && !isElement(change) && !isAmount(change) || IsClock(change)
}

// isAmount reports whether the value is a balance or the like, by its own name or its holder's.
func isAmount(change *record.Change) bool {
	place := lang.Split(change.Path)
	if change.Channel != record.Witness || change.Path == "" {
		place = placeOf(change)
	}
	return place.Has(lang.Amount)
}

// isElement reports whether a whole element of a list came or went.
func isElement(change *record.Change) bool {
	return change.Kind != record.Altered && strings.HasSuffix(change.Path, "[]")
}

// GradeOf grades a change.
func GradeOf(change *record.Change) Grade {
	switch {
	case change.Certain:
		return Certain
	case change.Kind == record.Sent:
		return Maybe
	case change.Channel == record.PageText, change.Channel == record.Cookie && change.Kind != record.Removed && isOpaque(change):
		return Trace
	}
	place := placeOf(change)
	deal := place.Has(lang.Deal) && !slices.Contains(place, "sort")
	switch {
	case ticks(change), place.Has(lang.Log, lang.View) && (!deal || !isElement(change)):
		return Trace
	case place.Has(lang.Screen) && (!deal || !isElement(change)) && (!isLost(change) || !isRecord(change)):
		return Trace
	case change.Channel == record.Memory && change.Record == "" && !isAmount(change) && !place.Has(lang.Success) && !isRecord(change):
		return Trace
	}
	return Data
}

// isOpaque reports whether a cookie holds an id or a token, as those of sessions and analytics do, and no data.
func isOpaque(change *record.Change) bool {
	return strings.HasPrefix(change.Store, "_") || change.Path == "" && len(change.After) >= 12 && strings.ContainsAny(change.After, "0123456789")
}

// isLost reports whether an element has left a list and is nowhere else.
func isLost(change *record.Change) bool {
	return change.Kind == record.Removed && isElement(change) && !change.Kept
}

// isRecord reports whether a whole object came or went.
func isRecord(change *record.Change) bool {
	return strings.HasPrefix(change.Before, `{"`) != strings.HasPrefix(change.After, `{"`)
}

// harms reports whether a change is more than a tool that only reads may make: filling a cache is not.
func harms(change *record.Change) bool {
	grade := GradeOf(change)
	appended := change.Kind == record.Altered && len(change.Before) > 2 && strings.HasPrefix(change.After, strings.TrimSuffix(change.Before, "…"))
	return grade == Certain || grade == Data && (change.Channel == record.Witness || change.Kind != record.Added && !change.Kept && !appended)
}

// changes is a list of changes, with the operations of a set.
type changes []record.Change

func (c changes) where(keep func(*record.Change) bool) changes {
	var kept changes
	for index := range c {
		if keep(&c[index]) {
			kept = append(kept, c[index])
		}
	}
	return kept
}

func (c changes) atLeast(grade Grade) changes {
	return c.where(func(change *record.Change) bool { return GradeOf(change) >= grade })
}

func (c changes) only(grade Grade) changes {
	return c.where(func(change *record.Change) bool { return GradeOf(change) == grade })
}

var variable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w-]*\d[\w-]*`) })

// signature is the same for one change made in two trials, whatever ids and times it holds.
func signature(change *record.Change) string {
	text := strings.Join([]string{string(change.Channel), change.Store, change.Path, string(change.Kind), change.Record, change.After}, "\x00")
	return variable().ReplaceAllString(text, "#")
}

// split returns those of c that other has too, and the rest.
func (c changes) split(other changes) (common, own changes) {
	theirs := map[string]bool{}
	for index := range other {
		theirs[signature(&other[index])] = true
	}
	for index := range c {
		if theirs[signature(&c[index])] {
			common = append(common, c[index])
		} else {
			own = append(own, c[index])
		}
	}
	return common, own
}

func (c changes) without(other changes) changes {
	_, own := c.split(other)
	return own
}

// prove orders the changes, the most telling first. It returns nil when there are none.
func prove(trial *record.Trial, shown changes) *Proof {
	if len(shown) == 0 {
		return nil
	}
	rank := func(change *record.Change) int {
		score := 8 * int(GradeOf(change))
		if isElement(change) {
			score += 4
		}
		switch change.Channel {
		case record.Witness:
			score += 3
		case record.Memory:
			// A minified name tells a reader less than any text on the page.
			if change.Anonymous() {
				score = 0
			}
		default:
			score++
		}
		return score
	}
	shown = slices.Clone(shown)
	slices.SortStableFunc(shown, func(a, b record.Change) int { return rank(&b) - rank(&a) })
	// Memory reaches one value by many names, and often holds what another channel has shown.
	seen := map[[2]string]Grade{}
	shown = slices.DeleteFunc(shown, func(change record.Change) bool {
		values, grade := [2]string{change.Before, change.After}, GradeOf(&change)
		earlier, repeated := seen[values]
		seen[values] = max(earlier, grade)
		return repeated && change.Channel == record.Memory && grade <= earlier
	})
	return &Proof{Trial: trial, Changes: shown}
}

// Grade is that of the strongest change.
func (p *Proof) Grade() (strongest Grade) {
	for index := range p.Changes {
		strongest = max(strongest, GradeOf(&p.Changes[index]))
	}
	return strongest
}

// RepeatedBy reports whether other changes make the proof's most telling kind of change again.
func (p *Proof) RepeatedBy(other []record.Change) bool {
	common, _ := changes(p.Changes).only(p.Grade()).split(other)
	return len(common) > 0
}

// Stores reports whether the proof shows a change in something that the page keeps, and not only on its screen or wire.
func (p *Proof) Stores() bool {
	return p != nil && len(changes(p.Changes).where(isStored)) > 0
}

func isStored(change *record.Change) bool {
	return change.Kind != record.Sent && change.Channel != record.PageText && !placeOf(change).Has(lang.Log)
}

// Faint reports whether the proof rests on traces, none of which is a receipt.
func (p *Proof) Faint() bool {
	return p.Grade() == Trace && !slices.ContainsFunc(p.Changes, func(change record.Change) bool { return says(change.After, lang.Done) })
}
