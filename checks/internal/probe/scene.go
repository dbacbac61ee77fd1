package probe

import (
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

// scene is the state of a page as it bears on one tool.
type scene struct {
	*browser.Snapshot
	subject *subject
	panel   *panel
	// testimony holds what each of the panel's readings gave.
	testimony []*string
	// idle holds the places that move with no call made; nil until that is known.
	idle map[place]bool
}

// look reads the page's state. The witnesses come first, since calling them may leave traces.
func (l *lane) look(ctx context.Context, s *subject) (*scene, error) {
	now := &scene{subject: s, panel: l.witnesses}
	var err error
	if last := l.scene; last != nil && last.panel == now.panel {
		now.testimony = last.testimony
	} else if now.testimony, err = l.tab.Read(ctx, now.panel.readings); err != nil {
		return nil, err
	}
	if err := l.tab.Follow(ctx, s.ref, l.standing); err != nil {
		return nil, err
	}
	now.Snapshot, err = l.tab.Snapshot(ctx)
	return now, err
}

// lookAgain reads the page's state after a call, and so before the witnesses leave their traces.
func (l *lane) lookAgain(ctx context.Context, before *scene) (now *scene, err error) {
	now = &scene{subject: before.subject, panel: before.panel, idle: before.idle}
	if now.Snapshot, err = l.tab.Snapshot(ctx); err != nil {
		return nil, err
	}
	now.testimony, err = l.tab.Read(ctx, now.panel.readings)
	l.tab.Sent()
	return now, err
}

// prepare brings the page to the end of a route, and returns its state for a trial of s.
func (l *lane) prepare(ctx context.Context, s *subject, way route) (*scene, error) {
	if err := l.arrive(ctx, way); err != nil {
		return nil, err
	}
	if last := l.scene; last != nil && last.subject == s && last.panel == l.witnesses && last.Snapshot != nil {
		return last, nil
	}
	if way.key() == s.route.key() {
		if err := l.tab.AwaitTool(ctx, s.ref, browser.ReplyPatience); err != nil {
			return nil, err
		}
	}
	now, err := l.look(ctx, s)
	if err != nil {
		return nil, err
	}
	if l.scene != nil && l.scene.subject == s {
		now.idle = l.scene.idle
	}
	// Letting time pass would also answer a question that stands.
	if now.Restless && now.idle == nil && way.last().answer.kind != leave {
		if now, err = l.control(ctx, now); err != nil {
			return nil, err
		}
	}
	l.scene = now
	return now, nil
}

// control is a trial without a call: what moves in it is noise.
func (l *lane) control(ctx context.Context, before *scene) (*scene, error) {
	l.tab.Sent()
	if err := l.tab.Idle(ctx); err != nil {
		return nil, err
	}
	sent := l.tab.Sent()
	l.scene = nil
	after, err := l.look(ctx, before.subject)
	if err != nil {
		return nil, err
	}
	after.idle = map[place]bool{}
	for _, change := range l.compare(before, after, sent, true) {
		after.idle[placeOf(&change)] = true
	}
	return after, nil
}

// sources returns the texts from which arguments can be taken here, by the names under which the pool knows them.
func (s *scene) sources(replies map[string]string) map[string]string {
	sources := maps.Clone(replies)
	for index, output := range slices.Backward(s.testimony) {
		if output != nil {
			sources[s.panel.readings[index].Name] = *output
		}
	}
	credentials := secrets.Credentials(s.stored())
	state := map[string]json.RawMessage{}
	size := 0
	for _, store := range s.stores() {
		value := s.Stores[store]
		secret := slices.ContainsFunc(credentials, func(found secrets.Found) bool { return strings.Contains(value, found.Value) })
		if store.Channel != record.PageText && store.Channel != record.Cookie && !secret && size+len(value) <= harvestLimit && json.Valid([]byte(value)) {
			state[store.Name] = json.RawMessage(value)
			size += len(value)
		}
	}
	if text, err := json.Marshal(state); err == nil {
		sources[inputs.PageSource] = string(text)
	}
	return sources
}

func (s *scene) movedFrom(before *scene) bool {
	return s.URL != before.URL || s.Document != before.Document
}

// stores returns the names of the stores, in order.
func (s *scene) stores() []browser.Store {
	return slices.SortedFunc(maps.Keys(s.Stores), compareStores)
}

func compareStores(a, b browser.Store) int {
	if a.Channel != b.Channel {
		return strings.Compare(string(a.Channel), string(b.Channel))
	}
	return strings.Compare(a.Name, b.Name)
}

// stored returns the cookies and storage, among which credentials may be.
func (s *scene) stored() (stored []secrets.Stored) {
	for _, store := range s.stores() {
		if store.Channel != record.PageText && store.Channel != record.Memory {
			stored = append(stored, secrets.Stored{Channel: store.Channel, Name: store.Name, Value: s.Stores[store]})
		}
	}
	return stored
}
