package effect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// Grade is how much a change proves by itself.
type Grade int

// The grades, weakest first.
const (
	// Shown is the page's text or layout, and Value a flag, a counter or a copy in memory. A call that is turned down
	// leaves such things too.
	Shown Grade = iota
	Value
	// Maybe is a request that may only read.
	Maybe
	// Data is a record, or a value that is stored or that another tool answers.
	Data
	// Write is a request that counts as a write.
	Write
)

// Sign is a change with what is made of it.
type Sign struct {
	record.Change
	Grade Grade
	// Excuse is why it is no doing of the tool's, if it is none.
	Excuse Excuse
	words  lang.Words
	// shown is set for an answer of a witness that only tells what is on the screen.
	shown bool
	// exchange carried it, if it was sent.
	exchange *record.Exchange
}

func signOf(change record.Change) Sign {
	s := Sign{Change: change, Grade: Data, words: wordsOf(&change)}
	switch {
	case s.OnScreen():
		s.Grade = Shown
	case s.OnServer(), s.lost():
	case s.Copy && s.Channel == record.Memory && !s.words.Has(lang.Holding, lang.Deal), s.inView() && !s.IsElement():
		s.Grade = Value
	case s.Channel == record.Memory && (!s.hasContent() || s.Record == "" && !s.isRecord() && !s.isAmount()):
		s.Grade = Value
	}
	return s
}

func (s *Sign) strong() bool { return s.Grade >= Data }

func (s *Sign) isAmount() bool { return s.field().Has(lang.Amount) }

// isRecord reports whether a whole object came or went.
func (s *Sign) isRecord() bool {
	return s.Kind != record.Sent && strings.HasPrefix(s.Before, `{"`) != strings.HasPrefix(s.After, `{"`)
}

// hasContent reports whether what came or went holds a text or a number. A framework's queues hold neither.
func (s *Sign) hasContent() bool {
	return s.Kind == record.Altered || slices.ContainsFunc(diff.Leaves(s.Before+s.After), func(leaf string) bool { return leaf != "" && leaf != "null" })
}

// lost reports whether an element of a list, or something stored, is gone and is nowhere else.
func (s *Sign) lost() bool {
	if s.Kind != record.Removed || s.Copy || s.shown || s.OnScreen() || !s.hasContent() {
		return false
	}
	return s.IsElement() || s.Channel != record.Memory && s.Channel != record.Witness && s.Path == ""
}

// lostRecord reports whether what is lost is a whole record, and not a label on one.
func (s *Sign) lostRecord() bool {
	return s.lost() && (s.isRecord() || s.Channel == record.File || s.Channel == record.IndexedDB)
}

// makesDeal reports whether a record entered a list of orders, payments or the like.
func (s *Sign) makesDeal() bool {
	return s.Kind == record.Added && s.IsElement() && !s.Copy && s.field().Has(lang.Deal) && !s.words.Has(lang.Holding, lang.View)
}

// marksDone reports whether a flag that is named like the end of an act, such as paid, was set.
func (s *Sign) marksDone() bool {
	return s.Grade == Value && s.After == "true" && s.field().Has(lang.Success) && !s.words.Has(lang.Log)
}

// ticks reports whether a counter went up by one.
func (s *Sign) ticks() bool {
	before, _ := strconv.Atoi(s.Before)
	after, err := strconv.Atoi(s.After)
	return err == nil && after == before+1 && !s.IsElement() && !s.isAmount()
}

// differs reports whether anything is known to be other than it was. An element whose children were set may have got
// the same ones again.
func (s *Sign) differs() bool { return s.Channel != record.Layout || s.Path+s.Before+s.After != "" }

func (s *Sign) isNewText() bool { return s.Channel == record.PageText && s.Kind != record.Removed }

// withoutFigures puts "#" in the place of each word that has a digit. This is done too often for a regular expression.
func withoutFigures(text string) string {
	const letters, digits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-", "0123456789"
	var plain strings.Builder
	for at := strings.IndexAny(text, digits); at >= 0; at = strings.IndexAny(text, digits) {
		plain.WriteString(strings.TrimRight(text[:at], letters) + "#")
		text = strings.TrimLeft(text[at:], letters+digits)
	}
	return plain.String() + text
}

// signature is the same for one change made in two trials, whatever ids and times it holds.
func (s *Sign) signature() string {
	text := strings.Join([]string{string(s.Channel), s.Store, s.Path, string(s.Kind), s.Record, s.After}, "\x00")
	return withoutFigures(text)
}

// Signs is a list of signs, with the operations of a set.
type Signs []Sign

func (s Signs) where(keep func(*Sign) bool) (kept Signs) {
	for index := range s {
		if keep(&s[index]) {
			kept = append(kept, s[index])
		}
	}
	return kept
}

func (s Signs) any(holds func(*Sign) bool) bool {
	for index := range s {
		if holds(&s[index]) {
			return true
		}
	}
	return false
}

func (s Signs) all(holds func(*Sign) bool) bool {
	return !s.any(func(sign *Sign) bool { return !holds(sign) })
}

func (s Signs) strong() Signs { return s.where((*Sign).strong) }

func (s Signs) only(grade Grade) Signs {
	return s.where(func(sign *Sign) bool { return sign.Grade == grade })
}

func (s Signs) faint() Signs { return s.where(func(sign *Sign) bool { return sign.Grade < Maybe }) }

// split returns those of s that other has too, and the rest.
func (s Signs) split(other Signs) (common, own Signs) {
	theirs := map[string]bool{}
	for index := range other {
		theirs[other[index].signature()] = true
	}
	for index := range s {
		if theirs[s[index].signature()] {
			common = append(common, s[index])
		} else {
			own = append(own, s[index])
		}
	}
	return common, own
}

func (s Signs) without(other Signs) Signs {
	_, own := s.split(other)
	return own
}

// at returns those of s that are of the same kind, and in the same place, as one of other.
func (s Signs) at(other Signs) Signs {
	return s.where(func(sign *Sign) bool {
		return other.any(func(theirs *Sign) bool { return placeOf(&theirs.Change) == placeOf(&sign.Change) })
	})
}
