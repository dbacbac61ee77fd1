package rules

import (
	"cmp"
	"strings"

	"github.com/org/webmcp-check/checks/evidence"
	"github.com/org/webmcp-check/checks/options"
)

// Describe says in a few words what changed, as "record AG-1 left meus_agendamentos" or "DELETE /api/orders/7".
// The result is inert.
func Describe(change evidence.Change, lang options.Lang) string {
	return evidence.Inert(voice{lang}.change(&change))
}

func (v voice) change(change *evidence.Change) string {
	switch change.Channel {
	case evidence.Request:
		return quote(change.Store)
	case evidence.Socket:
		return v.say(Text{"a socket message to %s", "uma mensagem de socket para %s"}, quote(change.Store))
	case evidence.PageText:
		return v.textChange(change)
	case evidence.Cookie:
		// A cookie's value tells a reader little, and may sign someone in.
		return v.valueChange(v.say(Text{"cookie %s", "o cookie %s"}, quote(change.Store)), &evidence.Change{Kind: change.Kind})
	}
	store := quote(change.Store)
	switch change.Channel {
	case evidence.LocalStorage, evidence.SessionStorage:
		store = joinNonEmpty(".", string(change.Channel), store)
	case evidence.IndexedDB:
		store = "IndexedDB " + store
	case evidence.Memory:
		if change.Anonymous() && (change.Record != "" || change.Path == "") {
			store = v.say(Text{"memory", "memória"})
		} else if change.Anonymous() {
			store = ""
		}
	case evidence.Witness:
		if change.Record == "" && change.Path == "" {
			store = v.say(Text{"the answer of %s", "a resposta de %s"}, store)
		}
	}
	if change.Record == "" {
		if path := quote(strings.ReplaceAll(change.Path, "[]", "")); path != "" {
			store = joinNonEmpty(".", store, strings.TrimPrefix(path, "."))
		}
		return v.valueChange(store, change)
	}
	record := brief(change.Record)
	field := strings.TrimPrefix(change.Path[strings.LastIndex(change.Path, "]")+1:], ".")
	switch {
	case field != "" && (change.Kind == evidence.Altered || strings.Contains(change.Path, "]")):
		return v.valueChange(v.say(Text{"%s of record %s in %s", "%s do registro %s em %s"}, brief(field), record, store), change)
	case change.Kind == evidence.Removed:
		return v.say(Text{"record %s left %s", "o registro %s saiu de %s"}, record, store)
	case change.Kind == evidence.Added:
		return v.say(Text{"record %s entered %s", "o registro %s entrou em %s"}, record, store)
	}
	return v.valueChange(v.say(Text{"record %s in %s", "o registro %s em %s"}, record, store), change)
}

func (v voice) valueChange(subject string, change *evidence.Change) string {
	before, after := brief(change.Before), brief(change.After)
	switch {
	case change.Kind == evidence.Removed && strings.HasSuffix(change.Path, "[]") && before != "":
		return v.say(Text{"%s lost %s", "%s perdeu %s"}, subject, before)
	case change.Kind == evidence.Removed:
		return v.say(Text{"%s was removed", "%s deixou de existir"}, subject)
	case change.Kind == evidence.Added && after != "":
		return v.say(Text{"%s gained %s", "%s recebeu %s"}, subject, after)
	case change.Kind == evidence.Added:
		return v.say(Text{"%s was set", "%s passou a existir"}, subject)
	case before == after:
		return v.say(Text{"%s changed", "%s mudou"}, subject)
	}
	return v.say(Text{"%s went from %s to %s", "%s passou de %s para %s"}, subject, cmp.Or(before, `""`), cmp.Or(after, `""`))
}

func (v voice) textChange(change *evidence.Change) string {
	before, after := brief(cmp.Or(change.Before, change.Record)), brief(cmp.Or(change.After, change.Record))
	switch change.Kind {
	case evidence.Removed:
		return v.say(Text{`"%s" left the page`, `"%s" saiu da página`}, before)
	case evidence.Added:
		return v.say(Text{`"%s" appeared on the page`, `"%s" apareceu na página`}, after)
	}
	return v.say(Text{`the page's text went from "%s" to "%s"`, `o texto da página passou de "%s" para "%s"`}, before, after)
}

// changes describes the two most telling changes. One act often shows in many places, which a reader need not see.
func (v voice) changes(changes []evidence.Change) string {
	var described []string
	for i := range changes {
		if described = distinct(append(described, v.change(&changes[i]))); len(described) == 2 {
			break
		}
	}
	return cmp.Or(strings.Join(described, "; "), v.say(Text{"the state changed", "o estado mudou"}))
}

// brief quotes a value that shares its sentence with others.
func brief(text string) string {
	const length = 48
	shown := []rune(quote(text))
	if len(shown) <= length {
		return string(shown)
	}
	return string(shown[:length-1]) + "…"
}
