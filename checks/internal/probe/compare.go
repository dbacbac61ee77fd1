package probe

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// changeLimit is how many changes of each channel a trial keeps.
const changeLimit = 60

// compare returns the changes between two scenes, less what moves on an idle page. Control keeps the requests that
// would otherwise be passed over.
func (l *lane) compare(before, after *scene, sent []browser.Outgoing, control bool) []record.Change {
	writes := l.requests(sent, after, control)
	changes := slices.Clone(writes)
	for index, reading := range before.panel.readings {
		was, is := before.testimony[index], after.testimony[index]
		if was != nil && is != nil && *was != *is {
			changes = append(changes, slices.DeleteFunc(diff.Values(record.Witness, reading.Name, was, is), func(change record.Change) bool {
				// Two readings in one millisecond do not show a clock for what it is.
				return before.panel.volatile[placeOf(&change)] || change.Record == "" && change.Kind == record.Altered && conduct.IsClock(&change)
			})...)
		}
	}
	fetched := len(writes) == 0 && slices.ContainsFunc(sent, func(out browser.Outgoing) bool { return out.Fate == browser.Passed && isAmong(&out, after.Consumed) })
	for _, store := range differing(before, after) {
		own := diff.Values(store.Channel, strings.Split(store.Name, "~")[0], before.value(store), after.value(store))
		refilled := fetched && after.value(store) != nil && slices.ContainsFunc(own, func(change record.Change) bool {
			return change.Kind != record.Removed || store.Channel == record.Memory
		})
		for _, change := range own {
			if isMachinery(&change) {
				continue
			}
			if store.Channel == record.PageText {
				change.Path, change.Record = "", ""
			}
			// A copy that was fetched anew, or a list that was narrowed, has lost nothing.
			change.Kept = refilled || store.Channel == record.Memory && after.holds(&change, store)
			changes = append(changes, change)
		}
	}
	counts := map[record.Channel]int{}
	return slices.DeleteFunc(changes, func(change record.Change) bool {
		if before.idle[placeOf(&change)] {
			return true
		}
		counts[change.Channel]++
		return !control && counts[change.Channel] > changeLimit
	})
}

// isMachinery reports whether a change is in a bundle's minified variable, and shows nothing that an application
// would keep there: such variables are mostly its framework's.
func isMachinery(change *record.Change) bool {
	if !change.Anonymous() {
		return false
	}
	shallow := strings.Count(change.Path, ".") < 2 && !strings.Contains(change.Path, "_")
	record := strings.HasPrefix(cmp.Or(change.Before, change.After), `{"`)
	named := record || change.Store == "()" || strings.Trim(change.Path, "[]") != ""
	return (!shallow || !named) && !lang.Split(change.Path).Has(lang.Deal, lang.Holding, lang.Amount)
}

// differing returns the stores that are not the same in both scenes. Another document has other memory and text,
// and another origin other storage, without anything having changed.
func differing(before, after *scene) []browser.Store {
	var stores []browser.Store
	for store, value := range before.Stores {
		if now, has := after.Stores[store]; !has || now != value {
			stores = append(stores, store)
		}
	}
	for store := range after.Stores {
		if _, had := before.Stores[store]; !had {
			stores = append(stores, store)
		}
	}
	slices.SortFunc(stores, compareStores)
	return slices.DeleteFunc(stores, func(store browser.Store) bool {
		switch store.Channel {
		case record.Memory:
			return before.Document != after.Document
		case record.PageText:
			// Of another document's text only a receipt says anything.
			return before.Document != after.Document && !lang.Split(after.Stores[store]).Has(lang.Done)
		case record.IndexedDB:
			return before.Document != after.Document && after.value(store) == nil
		case record.Cookie:
			return false
		}
		return originOf(before.URL) != originOf(after.URL)
	})
}

func (s *scene) value(store browser.Store) *string {
	value, has := s.Stores[store]
	if !has && store.Channel == record.PageText {
		value, has = "[]", true
	}
	if !has {
		return nil
	}
	return &value
}

// holds reports whether a record that left one store is whole in another.
func (s *scene) holds(change *record.Change, left browser.Store) bool {
	if change.Kind != record.Removed || change.Record == "" {
		return false
	}
	spellings := []string{strconv.Quote(change.Record), `"id":` + change.Record + ",", `"id":` + change.Record + "}"}
	for store, value := range s.Stores {
		if store != left && store.Channel != record.PageText && slices.ContainsFunc(spellings, func(id string) bool { return strings.Contains(value, id) }) {
			return true
		}
	}
	return false
}

// isAmong reports whether a request went to one of the addresses whose answers were read.
func isAmong(out *browser.Outgoing, addresses []string) bool {
	address, _, _ := strings.Cut(out.URL, "?")
	return !out.Beacon && slices.Contains(addresses, address)
}

// requests returns what was sent that may write. Measurements, whose answers nobody reads, are left out.
func (l *lane) requests(sent []browser.Outgoing, after *scene, control bool) (changes []record.Change) {
	for _, out := range sent {
		nature := l.safety.natureOf(&out)
		if nature == reads {
			continue
		}
		address, query, _ := strings.Cut(out.URL, "?")
		if l.safety.isOwn(address) {
			address = pathOf(address)
		}
		read, place := isAmong(&out, after.Awaited), lang.Split(hostOf(address)+" "+path.Base(address))
		if !control && !read && nature == mayWrite && place.Holds(lang.Tracker) && place.Shared(lang.Split(after.subject.tool.Name)) == 0 && !place.Has(lang.Deal) {
			continue
		}
		change := record.Change{
			Channel: record.Request, Store: out.Method + " " + address, Kind: record.Sent, Certain: nature == writes,
			After: cmp.Or(out.Body, query), Unread: !read,
		}
		if out.Method == "" {
			change.Channel, change.Store = record.Socket, address
		}
		change.After = strings.ToValidUTF8(change.After[:min(len(change.After), 300)], "")
		if !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	return changes
}
