package lab

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

// textLimit is how many changes of the page's text a trial keeps, and dataLimit how many of each other channel.
const (
	textLimit = 100
	dataLimit = 400
)

// compare returns the changes between two scenes.
func (b *Bench) compare(before, after *scene) []record.Change {
	changes := slices.Clone(after.rows)
	add := func(channel record.Channel, store string, was, is *string) {
		own := diff.Values(channel, store, was, is)
		for index := range own {
			own[index].Copy, own[index].Fetched = isCopy(&own[index], before, after), isFetched(&own[index], after.Bodies)
		}
		changes = append(changes, own...)
	}
	for index, witness := range before.witnesses {
		if was, is := before.testimony[index], after.testimony[index]; was != nil && is != nil {
			add(record.Witness, witness.Tool.Name, was, is)
		}
	}
	for index, read := range b.ownReads() {
		if was, is := before.answers[index], after.answers[index]; was != nil && is != nil {
			changes = append(changes, diff.Values(record.ServerRead, read.Operations[0].String(), was, is)...)
		}
	}
	for _, store := range differing(before, after) {
		name, _, _ := strings.Cut(store.Name, "~")
		if isData(store) {
			add(store.Channel, name, before.value(store), after.value(store))
			continue
		}
		for _, change := range diff.Values(store.Channel, name, before.value(store), after.value(store)) {
			changes = append(changes, record.Change{Channel: change.Channel, Store: name, Kind: change.Kind, Before: change.Before, After: change.After})
		}
	}
	for _, element := range after.Redrawn {
		changes = append(changes, record.Change{Channel: record.Layout, Store: element.Place, Path: element.Attribute, Kind: record.Altered})
	}
	counts := map[record.Channel]int{}
	return slices.DeleteFunc(changes, func(change record.Change) bool {
		counts[change.Channel]++
		return counts[change.Channel] > dataLimit || change.OnScreen() && counts[change.Channel] > textLimit
	})
}

// differing returns the stores that are not the same in both scenes. Another document has other memory, and another
// origin other storage, without anything having changed.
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
	replaced := before.Document != after.Document
	return slices.DeleteFunc(stores, func(store browser.Store) bool {
		name := string(store.Channel) + " " + store.Name
		switch {
		case slices.Contains(before.Unread, name), slices.Contains(after.Unread, name):
			return true
		case store.Channel == record.Memory, store.Channel == record.Layout:
			return replaced
		case store.Channel == record.IndexedDB, store.Channel == record.File:
			// They are read only once the document has used them.
			return after.value(store) == nil && replaced
		case store.Channel == record.Cookie, store.Channel == record.PageText:
			return false
		}
		return record.OriginOf(before.URL) != record.OriginOf(after.URL)
	})
}

func (s *scene) value(store browser.Store) *string {
	value, has := s.Stores[store]
	if !has && !isData(store) {
		value, has = "[]", true
	}
	if !has {
		return nil
	}
	return &value
}

// data returns the stores and the witnesses' answers, each written as changes quote their values.
func (s *scene) data() map[browser.Store]string {
	if s.sorted == nil {
		s.sorted = map[browser.Store]string{}
		for store, value := range s.Stores {
			if isData(store) {
				s.sorted[store] = diff.Encode(diff.Decode(value))
			}
		}
		for index, output := range s.testimony {
			if output != nil {
				s.sorted[browser.Store{Channel: record.Witness, Name: s.witnesses[index].Key()}] = diff.Encode(diff.Decode(*output))
			}
		}
	}
	return s.sorted
}

// spelling returns the start of a value as it stands in JSON, or "" for one that could stand anywhere by chance.
func spelling(value string) string {
	const shortest = 3
	value, cut := strings.CutSuffix(value, "…")
	switch {
	case len(value) < shortest:
		return ""
	case value[0] == '{' || value[0] == '[':
		return value
	case cut:
		return strings.TrimSuffix(diff.Encode(value), `"`)
	}
	return diff.Encode(value)
}

// isCopy reports whether a value that came was somewhere before, or whether one that went is still where it also was.
func isCopy(change *record.Change, before, after *scene) bool {
	text := spelling(change.Before + change.After)
	if change.Kind == record.Altered || text == "" {
		return false
	}
	for store, was := range before.data() {
		count := strings.Count(was, text)
		if count == 0 {
			continue
		}
		// In its own store, a record that only moved is there as often as before.
		isOwn := store.Channel == change.Channel && strings.HasPrefix(store.Name, change.Store)
		if left := strings.Count(after.data()[store], text); change.Kind == record.Added || left > 0 && (!isOwn || left < count) {
			return true
		}
	}
	return false
}

// isFetched reports whether a place now holds what one of the bodies does.
func isFetched(change *record.Change, bodies []string) bool {
	return slices.ContainsFunc(bodies, func(body string) bool {
		switch {
		case change.Kind != record.Removed && isBrief(change.After):
			return holdsMember(body, change)
		case change.Kind != record.Removed:
			return diff.Quotes(body, change.After)
		case !change.IsElement():
			return !diff.Quotes(body, change.Before)
		case len(change.Left) == 0:
			return strings.Contains(body, "[]")
		}
		return !slices.ContainsFunc(change.Left, func(label string) bool { return !diff.Quotes(body, label) })
	})
}

// isBrief reports whether a value could stand in any answer by chance.
func isBrief(value string) bool { return len(value) <= len("false") }

// holdsMember reports whether a body holds a changed value under the same name, and the record that it is of.
func holdsMember(body string, change *record.Change) bool {
	place := strings.TrimRight(change.Store+"."+change.Path, ".[]")
	member := diff.Encode(place[strings.LastIndexAny(place, ".]")+1:]) + ":"
	compact := diff.Encode(diff.Decode(body))
	if change.IsElement() {
		return strings.Contains(compact, diff.Encode(change.After))
	}
	return diff.Holds(body, change.Record) && (strings.Contains(compact, member+change.After) || strings.Contains(compact, member+diff.Encode(change.After)))
}
