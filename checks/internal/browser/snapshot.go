package browser

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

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
	// News are those that differ from the last snapshot of the same documents.
	News []Store
	// Restless is set when the page has timers that fire again and again.
	Restless bool
	// Busy is set while a tool's execute has yet to return, whatever the agent was told.
	Busy bool
	// Unread names the stores that were too large to read.
	Unread []string
	// Deprived is set when a script or data that the page asked for was blocked or out of reach.
	Deprived bool
	// Awaited are the addresses, without query, whose answers the page read while the last call had yet to answer.
	Awaited []string
	// ByTimer is what only the page's own timers have sent since the call began, as TimerKey writes it, and Bodies
	// are the answers that the page has read.
	ByTimer, Bodies []string
	// Redrawn are the elements that were altered since then.
	Redrawn []Redrawn
	// Injected is set when, after WatchMarkup, the call put the inert element into the page.
	Injected bool
}

// Redrawn is an element whose attribute, or with none whose children, were set.
type Redrawn struct{ Place, Attribute string }

// TimerKey names a request by its address and the start of its body.
func TimerKey(sending *Sending) string {
	const length = 200
	units := utf16.Encode([]rune(sending.Body))
	return record.Bare(sending.URL) + " " + string(utf16.Decode(units[:min(len(units), length)]))
}

type report struct {
	URL  string
	News []struct {
		Key  string
		Text *string
	}
	Restless, Busy, Injected         bool
	Unread, Awaited, ByTimer, Bodies []string
	Redrawn                          []Redrawn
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
				channel, name, _ := strings.Cut(item.Key, " ")
				shot.News = append(shot.News, Store{record.Channel(channel), name})
			}
		}
		for key, text := range r.stores {
			channel, name, _ := strings.Cut(key, " ")
			if index > 0 && (channel == string(record.PageText) || channel == string(record.Layout)) {
				name = "frame " + strconv.Itoa(index) + " " + name
			}
			shot.Stores[Store{record.Channel(channel), name}] = text
		}
		if index == 0 {
			shot.URL = got.URL
		}
		shot.Restless, shot.Busy, shot.Injected = shot.Restless || got.Restless, shot.Busy || got.Busy, shot.Injected || got.Injected
		shot.Unread, shot.Awaited = append(shot.Unread, got.Unread...), append(shot.Awaited, got.Awaited...)
		shot.ByTimer, shot.Bodies = append(shot.ByTimer, got.ByTimer...), append(shot.Bodies, got.Bodies...)
		shot.Redrawn = append(shot.Redrawn, got.Redrawn...)
	}
	return err
}

// WatchMarkup starts looking out for inert elements that enter the page.
func (t *Tab) WatchMarkup() { t.tell(t.ownDocuments(), "watchMarkup") }
