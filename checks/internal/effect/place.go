package effect

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// place is where a change is and of what kind, whatever its values.
type place struct {
	channel     record.Channel
	store, path string
	kind        record.ChangeKind
}

func placeOf(change *record.Change) place {
	return place{change.Channel, change.Store, change.Path, change.Kind}
}

func (p place) withKind(kind record.ChangeKind) place {
	p.kind = kind
	return p
}

// wordsOf returns the words that name where a change is. A witness's verb and a request's method say nothing of that.
func wordsOf(change *record.Change) lang.Words {
	store := lang.Split(change.Store)
	switch change.Channel {
	case record.Witness:
		store = lang.Parse(change.Store).Objects
	case record.Request, record.ServerRead:
		_, address, _ := strings.Cut(change.Store, " ")
		store = lang.Split(record.PathOf(address))
	case record.PageText, record.Layout:
		return nil
	}
	return slices.Concat(store, lang.Split(change.Path))
}

// field returns the words of the innermost name of the sign's place.
func (s *Sign) field() lang.Words {
	path := strings.TrimSuffix(s.Path, "[]")
	if name := path[strings.LastIndexAny(path, ".]")+1:]; name != "" {
		return lang.Split(name)
	}
	return s.words
}

// unnamed reports whether the place is in the browser and has no name, as in a minified bundle.
func (s *Sign) unnamed() bool {
	return !s.OnServer() && !slices.ContainsFunc(s.words, func(word string) bool {
		return len(word) > 2 && !lang.Words{word}.Has(lang.Unnamed)
	})
}

// inHolding reports whether the place says cart, draft, preference or the like.
func (s *Sign) inHolding() bool { return s.words.Has(lang.Holding) && !s.field().Has(lang.Deal) }

// inView reports whether the place says what is on the screen.
func (s *Sign) inView() bool {
	if s.shown {
		return true
	}
	if s.isRecord() {
		return s.words.Has(lang.View) && !s.field().Has(lang.Deal, lang.Record, lang.Dispatch)
	}
	return s.OnScreen() || s.words.Has(lang.View, lang.Mode) || !s.OnServer() && s.field().Has(lang.Screen)
}

// inWorkingState reports whether the place says working state. Where it has no name, the tool's stands for it.
func (s *Sign) inWorkingState(c Claim) bool {
	return s.inHolding() || s.inView() || s.unnamed() && c.working()
}
