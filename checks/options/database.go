package options

import (
	"errors"
	"net/url"
	"strings"
)

// DatabaseURL parses Database. It returns nil for a file. Its errors do not repeat the URL, which may hold a password.
func (o *Options) DatabaseURL() (*url.URL, error) {
	scheme, _, found := strings.Cut(o.Database, "://")
	if !found {
		if strings.Contains(o.Database, "password=") {
			return nil, errors.New("database takes no keyword list; write it as postgres://user:password@host:5432/name")
		}
		return nil, nil
	}
	if scheme != "postgres" && scheme != "postgresql" {
		return nil, errors.New("database takes the path of an SQLite file or a postgres:// URL; for another store, use reset")
	}
	address, err := url.Parse(o.Database)
	// With a bare / or # in it, the start of a password can pass for a port, and its end for a path.
	if err != nil || strings.Contains(address.Path, "@") || address.Fragment != "" {
		return nil, errors.New("database is not a valid URL; write it as postgres://user:password@host:5432/name, " +
			"with characters such as / and # in the password percent-encoded")
	}
	return address, nil
}
