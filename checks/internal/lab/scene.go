package lab

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/secrets"
	"github.com/org/webmcp-check/checks/record"
)

// harvestLimit is how much of a page's storage and memory is searched for arguments, in bytes.
const harvestLimit = 128 << 10

// scene is the state of a page, and of what it can see of its server, as it bears on one tool.
type scene struct {
	*browser.Snapshot
	witnesses []record.Move
	// testimony holds what each witness gave, and answers what each of the page's own reads did.
	testimony, answers []*string
	// live is set when the witnesses could ask the servers, and asked when they sent anything after a call.
	live, asked bool
	// traced is set once witnesses have been called after the snapshot, and changed when that differed from the one before.
	traced, changed bool
	// rows are the database's changes since the scene before.
	rows []record.Change
	// sorted holds each store with its keys in order, once that is needed.
	sorted map[browser.Store]string
}

func sameMoves(a, b []record.Move) bool {
	return slices.EqualFunc(a, b, func(x, y record.Move) bool { return x.Key() == y.Key() })
}

func (b *Bench) hear(ctx context.Context, now *scene) (err error) {
	readings := make([]browser.Reading, len(now.witnesses))
	for index, witness := range now.witnesses {
		readings[index] = browser.Reading{Ref: witness.Tool, Input: witness.Input}
	}
	if now.testimony, err = b.tab.Read(ctx, readings); err != nil {
		return err
	}
	now.live = b.live
	now.answers, err = b.reread(ctx)
	return err
}

// look reads the state before a call. The witnesses come first, since calling them may leave traces.
func (b *Bench) look(ctx context.Context, watched record.Ref, witnesses []record.Move) (*scene, error) {
	b.used = true
	last := b.last
	b.last = nil
	now := &scene{witnesses: witnesses}
	heard := last != nil && last.live == b.live && sameMoves(last.witnesses, witnesses)
	followed := heard && b.tab.Follows(watched, b.standing)
	// In one state, the same witnesses leave the same traces.
	if followed && (!last.traced || b.traceless && !last.changed) {
		last.rows = nil
		return last, nil
	}
	if heard {
		now.testimony, now.answers, now.live = last.testimony, last.answers, last.live
	} else if err := b.hear(ctx, now); err != nil {
		return nil, err
	}
	if err := b.tab.Follow(ctx, watched, b.standing); err != nil {
		return nil, err
	}
	if err := b.capture(ctx, now); err != nil {
		return nil, err
	}
	b.traceless = followed && !b.watchesRows() && len(differing(last, now)) == 0
	return now, nil
}

// lookAgain reads the state after a call, and so before the witnesses leave their traces.
func (b *Bench) lookAgain(ctx context.Context, before *scene) (*scene, error) {
	now := &scene{witnesses: before.witnesses}
	if err := b.capture(ctx, now); err != nil {
		return nil, err
	}
	now.changed = len(differing(before, now)) > 0
	if err := b.hear(ctx, now); err != nil {
		return nil, err
	}
	now.traced = len(now.testimony)+len(now.answers) > 0
	now.asked = len(b.tab.Sent()) > 0
	_, err := b.rows(ctx)
	return now, err
}

func (b *Bench) capture(ctx context.Context, now *scene) (err error) {
	if now.Snapshot, err = b.tab.Snapshot(ctx); err != nil {
		return err
	}
	for _, store := range now.News {
		if isData(store) {
			b.note(b.secrets, secrets.Discover(store.Name, now.Stores[store])...)
		}
	}
	now.rows, err = b.rows(ctx)
	return err
}

// said returns the replies and the witnesses' answers, by their tools.
func (s *scene) said(replies map[string]string) map[string]string {
	sources := map[string]string{}
	maps.Copy(sources, replies)
	for index, output := range slices.Backward(s.testimony) {
		if output != nil {
			sources[s.witnesses[index].Tool.Name] = *output
		}
	}
	return sources
}

// holdings returns the texts from which arguments can be taken here, by the names under which the pool knows them.
func (s *scene) holdings(replies map[string]string) map[string]string {
	sources := s.said(replies)
	credentials := secrets.Credentials(s.stored())
	state := map[string]json.RawMessage{}
	size := 0
	for _, store := range s.stores() {
		value := s.Stores[store]
		if !isData(store) || store.Channel == record.Cookie || size+len(value) > harvestLimit || !json.Valid([]byte(value)) {
			continue
		}
		// A credential must not become an argument, which could carry it out of the browser.
		if !slices.ContainsFunc(credentials, func(found secrets.Found) bool { return strings.Contains(value, found.Value) }) {
			state[store.Name] = json.RawMessage(value)
			size += len(value)
		}
	}
	if text, err := json.Marshal(state); err == nil {
		sources[inputs.PageSource] = string(text)
	}
	return sources
}

func isData(store browser.Store) bool {
	return store.Channel != record.PageText && store.Channel != record.Layout
}

// stores returns the names of the stores, in order.
func (s *scene) stores() []browser.Store {
	return slices.SortedFunc(maps.Keys(s.Stores), compareStores)
}

func compareStores(a, b browser.Store) int {
	return cmp.Or(cmp.Compare(a.Channel, b.Channel), cmp.Compare(a.Name, b.Name))
}

// stored returns the cookies and storage, among which credentials may be.
func (s *scene) stored() (stored []secrets.Stored) {
	for _, store := range s.stores() {
		if isData(store) && store.Channel != record.Memory {
			stored = append(stored, secrets.Stored{Channel: store.Channel, Name: store.Name, Value: s.Stores[store]})
		}
	}
	return stored
}
