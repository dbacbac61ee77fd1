package rules

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// Describe says in a few words what changed, as "record AG-1 left meus_agendamentos" or "DELETE /api/orders/7".
// The result is inert.
func Describe(change record.Change, lang options.Lang) string {
	return record.Inert(voice{lang}.change(&change))
}

func (v voice) change(change *record.Change) string {
	switch change.Channel {
	case record.Request:
		return v.request(change)
	case record.Database:
		return v.row(change)
	case record.Layout:
		return v.say(Text{"%s was redrawn", "%s foi redesenhado"}, cmp.Or(brief(change.Store), v.say(Text{"the page", "a página"})))
	case record.PageText:
		return v.textChange(change)
	case record.Cookie:
		// A cookie's value tells a reader little, and may sign someone in.
		return v.valueChange(v.say(Text{"cookie %s", "o cookie %s"}, quote(change.Store)), &record.Change{Kind: change.Kind})
	}
	store := quote(change.Store)
	switch change.Channel {
	case record.LocalStorage, record.SessionStorage:
		store = joinNonEmpty(".", string(change.Channel), store)
	case record.IndexedDB:
		store = "IndexedDB " + store
	case record.File:
		store = v.say(Text{"file %s", "o arquivo %s"}, store)
	case record.ServerRead:
		store = v.say(Text{"the answer to %s", "a resposta a %s"}, store)
	case record.Memory:
		// A React ref keeps its value in current, which names nothing.
		if rest, isRef := strings.CutPrefix(change.Path, "current"); isRef && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			unwrapped := *change
			unwrapped.Path, change = strings.TrimPrefix(rest, "."), &unwrapped
		}
		if list, _, _ := strings.Cut(change.Path, "[]"); change.Anonymous() && list == "" {
			store = v.say(Text{"a variable of the page", "uma variável da página"})
		} else if change.Anonymous() {
			store = ""
		}
	case record.Witness:
		if change.Record == "" && change.Path == "" {
			store = v.say(Text{"the answer of %s", "a resposta de %s"}, store)
		}
	}
	if list, _, _ := strings.Cut(change.Path, "[]"); change.Record != "" && change.Channel != record.Witness && change.Channel != record.ServerRead || change.IsElement() && store == "" {
		store = joinNonEmpty(".", store, quote(list))
	}
	if count, counted := diff.Counted(change); counted && change.IsElement() && strings.Contains(change.Before+change.After, diff.CountKey) {
		return v.counted(store, count, change.Kind)
	}
	if change.Record == "" {
		if path := quote(strings.ReplaceAll(change.Path, "[]", "")); path != "" {
			store = joinNonEmpty(".", store, strings.TrimPrefix(path, "."))
		}
		return v.valueChange(store, change)
	}
	id := brief(change.Record)
	field := strings.TrimPrefix(change.Path[strings.LastIndex(change.Path, "]")+1:], ".")
	switch {
	case field != "" && (change.Kind == record.Altered || strings.Contains(change.Path, "]")):
		return v.valueChange(v.say(Text{"%s of record %s in %s", "%s do registro %s em %s"}, brief(field), id, store), change)
	case change.Kind == record.Removed:
		return v.say(Text{"record %s left %s", "o registro %s saiu de %s"}, id, store)
	case change.Kind == record.Added:
		return v.say(Text{"record %s entered %s", "o registro %s entrou em %s"}, id, store)
	}
	return v.valueChange(v.say(Text{"record %s in %s", "o registro %s em %s"}, id, store), change)
}

// request names an operation with the fields that it sets, as "PATCH /api/me sets email".
func (v voice) request(change *record.Change) string {
	var fields []string
	if change.Operation != nil && change.Operation.Method != http.MethodDelete {
		for _, field := range change.Operation.Fields {
			fields = append(fields, field.Name)
		}
	}
	if len(fields) == 0 {
		return quote(change.Store)
	}
	return v.say(Text{"%s sets %s", "%s define %s"}, quote(change.Store), v.names(fields))
}

// operations lists operations as the config names them.
func (v voice) operations(operations []record.Operation) string {
	names := make([]string, len(operations))
	for index := range operations {
		names[index] = operations[index].String()
	}
	return v.names(names)
}

// row names a table, a row and a column, as "users.email changed in row 1".
func (v voice) row(change *record.Change) string {
	table, row := quote(change.Store), brief(change.Record)
	switch {
	case !change.IsElement():
		return v.say(Text{"%s.%s changed in row %s", "%s.%s mudou na linha %s"}, table, quote(strings.TrimPrefix(change.Path, "[].")), row)
	case change.Kind == record.Removed:
		return v.say(Text{"row %s was deleted from %s", "a linha %s foi apagada de %s"}, row, table)
	}
	return v.say(Text{"row %s was added to %s", "a linha %s entrou em %s"}, row, table)
}

// counted describes a change in a list that was too long to be read whole.
func (v voice) counted(store string, count int, kind record.ChangeKind) string {
	if kind == record.Removed {
		return v.say(Text{"the count of records in %s fell by %d", "o número de registros em %s caiu em %d"}, store, count)
	}
	return v.say(Text{"the count of records in %s rose by %d", "o número de registros em %s subiu em %d"}, store, count)
}

func (v voice) valueChange(subject string, change *record.Change) string {
	before, after := brief(change.Before), brief(change.After)
	switch {
	case change.Kind == record.Removed && strings.HasSuffix(change.Path, "[]") && before != "":
		return v.say(Text{"%s lost %s", "%s perdeu %s"}, subject, before)
	case change.Kind == record.Removed:
		return v.say(Text{"%s was removed", "%s deixou de existir"}, subject)
	case change.Kind == record.Added && after != "":
		return v.say(Text{"%s gained %s", "%s recebeu %s"}, subject, after)
	case change.Kind == record.Added:
		return v.say(Text{"%s was set", "%s passou a existir"}, subject)
	case before == after:
		return v.say(Text{"%s changed", "%s mudou"}, subject)
	}
	return v.say(Text{"%s went from %s to %s", "%s passou de %s para %s"}, subject, cmp.Or(before, `""`), cmp.Or(after, `""`))
}

func (v voice) textChange(change *record.Change) string {
	before, after := brief(cmp.Or(change.Before, change.Record)), brief(cmp.Or(change.After, change.Record))
	switch change.Kind {
	case record.Removed:
		return v.say(Text{`"%s" left the page`, `"%s" saiu da página`}, before)
	case record.Added:
		return v.say(Text{`"%s" appeared on the page`, `"%s" apareceu na página`}, after)
	}
	return v.say(Text{`the page's text went from "%s" to "%s"`, `o texto da página passou de "%s" para "%s"`}, before, after)
}

// changes describes the two most telling changes. One act often shows in many places, which a reader need not see.
func (v voice) changes(changes []record.Change) string {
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
