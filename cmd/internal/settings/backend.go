package settings

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
)

// settleBackend checks that database and reset go with allow-writes, and completes database.
func (l *loader) settleBackend() error {
	o := &l.Options
	for _, setting := range []struct {
		name  string
		value *string
	}{{"database", &o.Database}, {"reset", &o.Reset}} {
		switch {
		case *setting.value == "" || o.AllowWrites:
		case l.sources[setting.name] == fromFile && l.sources["allow-writes"] > fromFile:
			// The user has turned off the writes that the config allows.
			*setting.value = ""
		default:
			return fmt.Errorf("%s needs allow-writes, since it lets the check change the backend; "+
				"set allow-writes if the backend is disposable, or remove %[1]s", setting.name)
		}
	}
	if o.Database == "" {
		return nil
	}
	return l.settleDatabase()
}

func (l *loader) settleDatabase() (err error) {
	o := &l.Options
	if o.Database, err = l.expandDatabase(o.Database); err != nil {
		return fmt.Errorf("database: %w", err)
	}
	address, err := o.DatabaseURL()
	switch {
	case err != nil:
		return err
	case address != nil:
		// Known before the site starts, so that the start command's output is redacted too.
		password, _ := address.User.Password()
		o.Secrets = append(o.Secrets, nonBlank([]string{password, address.Query().Get("password")})...)
	case l.sources["database"] == fromFile:
		o.Database = within(filepath.Dir(o.ConfigFile), o.Database)
	}
	return nil
}

// expandDatabase percent-encodes a variable that stands for a URL's password, since a generated one often holds / or #.
func (l *loader) expandDatabase(text string) (string, error) {
	parts := regexp.MustCompile(`^(\w+://[^:/@]*:)(\$\{\w+\}|\$\w+)(@.*)$`).FindStringSubmatch(text)
	if parts == nil {
		return l.expand(text)
	}
	var expanded strings.Builder
	for i, part := range parts[1:] {
		part, err := l.expand(part)
		if err != nil {
			return "", err
		}
		if i == 1 {
			part = strings.TrimPrefix(url.UserPassword("", part).String(), ":")
		}
		expanded.WriteString(part)
	}
	return expanded.String(), nil
}
