package browser

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// Session is a visitor's cookies and storage.
type Session struct {
	cookies []*proto.NetworkCookieParam
	stored
}

// stored is the part of a session that the page scripts put in place.
type stored struct {
	items     []storedItem
	databases []storedDatabase
}

func (s stored) isEmpty() bool { return len(s.items)+len(s.databases) == 0 }

type storedDatabase struct {
	Origin string `json:"origin"`
	options.IndexedDB
}

type storedItem struct {
	Origin string `json:"origin"`
	Area   string `json:"area"`
	Key    string `json:"key"`
	Value  string `json:"value"`
}

// SessionOf converts a storage state.
func SessionOf(state options.StorageState) *Session {
	session := &Session{}
	for _, c := range state.Cookies {
		session.addCookie(&proto.NetworkCookie{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Expires: proto.TimeSinceEpoch(c.Expires),
			HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: proto.NetworkCookieSameSite(c.SameSite),
		})
	}
	for _, origin := range state.Origins {
		for _, item := range origin.LocalStorage {
			session.items = append(session.items, storedItem{origin.Origin, "localStorage", item.Name, item.Value})
		}
		for _, database := range origin.IndexedDB {
			session.databases = append(session.databases, storedDatabase{origin.Origin, database})
		}
	}
	return session
}

func (s *Session) addCookie(c *proto.NetworkCookie) {
	s.cookies = append(s.cookies, &proto.NetworkCookieParam{
		Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Expires: max(c.Expires, 0),
		HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: c.SameSite,
	})
}

// Session returns the visitor's cookies and the top document's storage, for later visits to start with.
func (t *Tab) Session(ctx context.Context) (*Session, error) {
	cookies, err := t.cookies(ctx)
	if err != nil {
		return nil, err
	}
	session := &Session{}
	for _, cookie := range cookies {
		session.addCookie(cookie)
	}
	top := t.realmOf(t.top)
	if err := t.ask(ctx, top, &session.items, "items"); err != nil {
		return session, unlessGone(err)
	}
	return session, unlessGone(t.ask(ctx, top, &session.databases, "savedDatabases"))
}

// checkDatabases returns an error if the browser refused a database of the session, in any document.
func (t *Tab) checkDatabases(ctx context.Context) error {
	realms := t.allRealms()
	refusals := make([][]string, len(realms))
	err := each(realms, func(index int, r *realm) error { return t.ask(ctx, r, &refusals[index], "refusedDatabases") })
	if all := slices.Concat(refusals...); len(all) > 0 {
		return fmt.Errorf("the browser refused the IndexedDB of the storage state, in %s", record.Inert(all[0]))
	}
	return err
}
