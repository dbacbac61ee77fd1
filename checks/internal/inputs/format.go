package inputs

import (
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/internal/lang"
)

var (
	uuidShape   = lang.Pattern(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`)
	emailShape  = lang.Pattern("^[\\w.!#$%&'*+/=?^`{|}~-]+@[A-Za-z0-9-]+(\\.[A-Za-z0-9-]+)*$")
	colourShape = lang.Pattern(`^#[0-9a-fA-F]{6}$`)
	weekShape   = lang.Pattern(`^\d{4}-W(0[1-9]|[1-4]\d|5[0-3])$`)
	// A time control takes whole minutes unless it sets a step.
	timeShape = lang.Pattern(`^([01]\d|2[0-3]):[0-5]\d(:00)?$`)
)

// hasFormat checks the formats for which a value from elsewhere could be taken by mistake: those of JSON Schema,
// and the types of a form's controls.
func hasFormat(format, text string) bool {
	parses := func(layout string) bool {
		_, err := time.Parse(layout, text)
		return err == nil
	}
	switch format {
	case "date":
		return parses(time.DateOnly)
	case "date-time":
		return parses(time.RFC3339)
	case "datetime-local":
		date, hour, _ := strings.Cut(text, "T")
		return hasFormat("date", date) && hasFormat("time", hour)
	case "month":
		return parses("2006-01")
	case "week":
		return weekShape().MatchString(text)
	case "time":
		return timeShape().MatchString(text)
	case "email":
		return emailShape().MatchString(text)
	case "uri", "url":
		address, err := url.Parse(text)
		return err == nil && address.Scheme != "" && address.Host != "" && !strings.Contains(text, " ")
	case "tel":
		return strings.ContainsAny(text, "0123456789")
	case "color":
		return colourShape().MatchString(text)
	case "ipv4", "ipv6":
		address, err := netip.ParseAddr(text)
		return err == nil && address.Is4() == (format == "ipv4")
	case "uuid":
		return uuidShape().MatchString(text)
	}
	return true
}

// controlled reports whether a field's format says more of what it holds than any name could.
func (f field) controlled() bool {
	switch f.format {
	case "email", "uri", "url", "tel", "color", "password":
		return true
	}
	return false
}
