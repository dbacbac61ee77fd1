package browser

import (
	"context"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/options"
)

// Session is a visitor's cookies and storage.
type Session struct {
	cookies []*proto.NetworkCookieParam
	items   []storedItem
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
	return session, unlessGone(t.ask(ctx, t.realmOf(t.top), &session.items, "items"))
}
