package wire

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// Link is an address that a page links to, or that one of its buttons leads to.
type Link struct {
	URL, Label string
	// Notes are its title, and the alt texts and ARIA labels within it.
	Notes []string
	// Scripted is set when its markup or its handler says that it acts or asks first.
	Scripted     bool
	InNavigation bool
	// Anchor is set when it leads to an element of the same page.
	Anchor bool
	// Listed is set for an entry of the sitemap, which has no label.
	Listed bool
}

// IsDownload reports whether an address is that of a file that is no page.
func IsDownload(address string) bool {
	u, err := url.Parse(address)
	return err != nil || slices.Contains(assetExtensions, extensionOf(u.Path)) || slices.Contains(dataExtensions, extensionOf(u.Path))
}

// MayFollow reports whether something says that a link leads to a page, and nothing says that it acts.
func (p *Policy) MayFollow(link *Link) bool {
	u, err := url.Parse(link.URL)
	switch {
	case err != nil:
		return false
	// Nothing that the checker serves can be changed, unless its pages have a server elsewhere.
	case p.config.OwnServer && len(p.config.Trusted) == 0:
		return true
	case link.Scripted, !link.Listed && labelActs(link), addressActs(u):
		return false
	}
	if route, err := url.Parse(strings.TrimPrefix(u.Fragment, "!")); err == nil && addressActs(route) {
		return false
	}
	const plainParameters = 3
	return link.Listed || link.InNavigation || len(u.Query()) <= plainParameters || p.config.IsPage(link.URL)
}

// Acts reports whether a control's label names an act.
func Acts(label string) bool {
	const short = 3
	phrase := lang.Parse(label)
	leads := phrase.Lead == 0 || len(phrase.Objects) < short
	return leads && phrase.Writes() && (!phrase.Is(lang.Vague) || phrase.Class == lang.Commit && phrase.Objects.Has(lang.Deal)) ||
		lang.Split(label).Has(lang.Leave)
}

func labelActs(link *Link) bool {
	label := strings.TrimSpace(link.Label)
	if label == "" {
		label = strings.Join(link.Notes, " ")
	}
	return !strings.ContainsFunc(label, unicode.IsLetter) || Acts(link.Label) || slices.ContainsFunc(link.Notes, Acts)
}

func addressActs(u *url.URL) bool {
	segments := segmentsOf(u.Path)
	for index := 1; index < len(segments); index++ {
		if isID(segments[index-1]) && !isID(segments[index]) {
			return true
		}
	}
	for key, values := range u.Query() {
		if lang.Split(key).Has(lang.Token) || isToken(values[0]) {
			return true
		}
	}
	return natureOfGet(u) != record.Reading || slices.ContainsFunc(segments, isToken)
}

// isToken reports whether a value is longer and more random than ids are: a UUID and an ObjectId are not.
func isToken(value string) bool {
	const longestID = 26
	longest := 0
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if strings.ContainsFunc(part, unicode.IsDigit) {
			longest = max(longest, len(part))
		}
	}
	return longest > longestID
}
