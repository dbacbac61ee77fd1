package browser

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-rod/rod/lib/proto"
	"golang.org/x/sync/errgroup"

	"github.com/org/webmcp-check/checks/record"
)

// Store names one thing that holds state.
type Store struct {
	Channel record.Channel
	Name    string
}

// Snapshot is the state of a page at one moment.
type Snapshot struct {
	URL string
	// Document changes when the page is replaced by another.
	Document int
	// Stores hold JSON or text.
	Stores map[Store]string
	// Restless is set when the page has timers that fire again and again.
	Restless bool
	// Busy is set while a tool's execute has yet to return, whatever the agent was told.
	Busy bool
	// Truncated is set when some of the memory was too large to read, and Opaque when any was out of sight.
	Truncated, Opaque bool
	// Deprived is set when a script or data that the page asked for was blocked or out of reach.
	Deprived bool
	// Consumed are the addresses, without query, whose answers the page has read, and Awaited those that it read
	// while the last call had yet to answer.
	Consumed, Awaited []string
	// Redrawn is set when the last call changed the page's elements, and Injected when, after WatchMarkup, it put the
	// inert element among them.
	Redrawn, Injected bool
}

type report struct {
	URL  string
	News []struct {
		Key  string
		Text *string
	}
	Restless, Busy, Truncated, Opaque bool
	Consumed, Awaited                 []string
	Redrawn, Injected                 bool
}

// Snapshot reads the cookies, and the storage, text and followed memory of the site's documents.
func (t *Tab) Snapshot(ctx context.Context) (*Snapshot, error) {
	shot := &Snapshot{Stores: map[Store]string{}}
	var cookies []*proto.NetworkCookie
	var group errgroup.Group
	group.Go(func() (err error) {
		cookies, err = t.cookies(ctx)
		return err
	})
	group.Go(func() error { return t.readDocuments(ctx, shot) })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, cookie := range cookies {
		shot.Stores[Store{record.Cookie, cookie.Name}] = cookie.Value
	}
	t.locked(func() { shot.Document, shot.Deprived = t.documents, t.document.deprived })
	return shot, nil
}

func (t *Tab) cookies(ctx context.Context) ([]*proto.NetworkCookie, error) {
	// rod's type for a partition key is out of date, so that member is left undecoded.
	var got struct {
		Cookies []struct {
			proto.NetworkCookie
			PartitionKey json.RawMessage `json:"partitionKey"`
		}
	}
	err := t.browser.call(ctx, "", proto.StorageGetCookies{BrowserContextID: t.context}, &got)
	cookies := make([]*proto.NetworkCookie, len(got.Cookies))
	for index := range got.Cookies {
		cookies[index] = &got.Cookies[index].NetworkCookie
	}
	return cookies, err
}

// ownDocuments are the top document, the frames of its origin, and that of the followed tool.
func (t *Tab) ownDocuments() []*realm {
	all := t.allRealms()
	if len(all) == 0 {
		return nil
	}
	origin := all[0].origin
	return slices.DeleteFunc(all, func(r *realm) bool { return r.frame == "" || r.origin != origin && r != t.followed.realm })
}

func (t *Tab) readDocuments(ctx context.Context, shot *Snapshot) error {
	realms := t.ownDocuments()
	fresh := t.followed.fresh
	t.followed.fresh = false
	reports := make([]report, len(realms))
	err := each(realms, func(index int, r *realm) error {
		if r == t.followed.realm && t.followed.subjects != nil && !fresh {
			command, err := t.open(ctx, t.followed.subjects, false)
			if err != nil {
				return err
			}
			t.browser.post(r.session, command)
		}
		withStorage := index == 0 || r.origin != realms[0].origin
		return t.ask(ctx, r, &reports[index], "snapshot", withStorage, acting.Horizon)
	})
	for index, r := range realms {
		got := &reports[index]
		if r.stores == nil {
			r.stores = map[string]string{}
		}
		for _, item := range got.News {
			if delete(r.stores, item.Key); item.Text != nil {
				r.stores[item.Key] = *item.Text
			}
		}
		for key, text := range r.stores {
			channel, name, _ := strings.Cut(key, " ")
			if index > 0 && channel == string(record.PageText) {
				name = "frame " + strconv.Itoa(index) + " " + name
			}
			shot.Stores[Store{record.Channel(channel), name}] = text
		}
		if index == 0 {
			shot.URL = got.URL
		}
		shot.Restless, shot.Truncated = shot.Restless || got.Restless, shot.Truncated || got.Truncated
		shot.Busy, shot.Opaque = shot.Busy || got.Busy, shot.Opaque || got.Opaque
		shot.Consumed, shot.Awaited = append(shot.Consumed, got.Consumed...), append(shot.Awaited, got.Awaited...)
		shot.Redrawn, shot.Injected = shot.Redrawn || got.Redrawn, shot.Injected || got.Injected
	}
	return err
}

// Reading is a call of a witness.
type Reading struct {
	Ref
	Input json.RawMessage
	// Later makes the call at a page time two minutes on, which shows what in the output follows the clock.
	Later bool
}

// Read calls witnesses, in one batch for each document. The output of one that is absent or silent is nil.
func (t *Tab) Read(ctx context.Context, readings []Reading) ([]*string, error) {
	outputs := make([]*string, len(readings))
	frames := map[Ref]proto.PageFrameID{}
	t.locked(func() {
		for _, tool := range t.tools {
			frames[tool.ref] = tool.FrameID
		}
	})
	batches := map[proto.PageFrameID][]int{}
	for index, reading := range readings {
		if frame, present := frames[reading.Ref]; present {
			batches[frame] = append(batches[frame], index)
		}
	}
	for _, frame := range slices.Sorted(maps.Keys(batches)) {
		batch := make([]Reading, len(batches[frame]))
		for position, index := range batches[frame] {
			batch[position] = readings[index]
		}
		var got []*string
		if err := unlessGone(t.ask(ctx, t.realmOf(frame), &got, "read", batch, acting.Horizon)); err != nil {
			return nil, err
		}
		for position, output := range got[:min(len(got), len(batch))] {
			outputs[batches[frame][position]] = output
		}
	}
	// What the witnesses sent must have reached the gate before a trial starts to listen.
	return outputs, t.arrivals(ctx)
}

// WatchMarkup starts looking out for inert elements that enter the page.
func (t *Tab) WatchMarkup() { t.tell(t.ownDocuments(), "watchMarkup") }
