package effect

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// stakeOf returns what an operation's own words raise.
func stakeOf(operation *record.Operation) lang.Stake {
	if lang.Split(operation.Path + " " + operation.Name).Has(lang.Staging) {
		return ""
	}
	intent := lang.Of(phraseOf(operation), "")
	return cmp.Or(intent.Stake, intent.ServerStake)
}

// phraseOf words an operation as a tool's name would: "create order" for order.create and for POST /orders.
func phraseOf(operation *record.Operation) string {
	if parts := strings.FieldsFunc(operation.Name, func(r rune) bool { return strings.ContainsRune(".:/ ", r) }); lang.Parse(operation.Name).Class != "" {
		slices.Reverse(parts)
		return strings.Join(parts, " ")
	}
	segments := strings.Split(strings.Trim(record.PathOf(operation.Path), "/"), "/")
	nouns := slices.DeleteFunc(slices.Clone(segments), func(segment string) bool { return segment == ":id" })
	if len(nouns) == 0 {
		return ""
	}
	last := nouns[len(nouns)-1]
	phrase := lang.Parse(last)
	afterID := len(segments) > 1 && segments[len(segments)-2] == ":id"
	switch {
	case phrase.Writes() && (!phrase.Is(lang.NounToo) || afterID && !phrase.Is(lang.Vague)):
		return last + " " + nouns[max(len(nouns)-2, 0)]
	case operation.Method == http.MethodDelete:
		// Whether a deletion raises goes by its place.
		return ""
	case operation.Method == http.MethodPost && segments[len(segments)-1] != ":id":
		return "create " + last
	}
	return "update " + last
}

// setsAccess reports whether a field, with its value, decides who gets in or puts something before other people.
func setsAccess(field lang.Words, value string, s *Sign) bool {
	public := lang.Words{strings.ToLower(value)}.Holds(lang.Public) || field.Holds(lang.Public) && (value == "true" || value == "1")
	if !s.OnServer() {
		return field.Has(lang.Access)
	}
	return public || field.Has(lang.Access) || len(field) == 1 && field.Has(lang.AccessOnServer, lang.Identity) && s.words.Has(lang.Account)
}

// raises reports whether the operation or the fields of a change hold a word that raises.
func (s *Sign) raises(trial *record.Trial) bool {
	if s.Kind == record.Altered || s.Kind == record.Added && !s.IsElement() {
		return s.Channel != record.Cookie && !s.OnScreen() && !s.inHolding() && setsAccess(s.field(), s.After, s)
	}
	if s.Grade != Write {
		return s.Channel == record.Database && s.makesDeal()
	}
	// A request that sends a whole record back sets only what the tool was given.
	const few = 2
	fields := s.Operation.Fields
	return stakeOf(s.Operation) != "" || slices.ContainsFunc(fields, func(field record.Field) bool {
		name := field.Name[strings.LastIndex(field.Name, ".")+1:]
		given := len(fields) <= few && s.Operation.Method != http.MethodPost || strings.Contains(string(trial.Input), `"`+name+`"`) || len(field.Value) > 3 && diff.Holds(string(trial.Input), `"`+field.Value+`"`)
		return given && setsAccess(lang.Split(name), field.Value, s)
	})
}
