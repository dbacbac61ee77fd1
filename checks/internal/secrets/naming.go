package secrets

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

// naming is what one name says of its value.
type naming struct {
	secrecy secrecy
	// describes is set for a name such as "label" or "userId", whose value is no secret even inside one.
	describes bool
	// wraps is set for a name such as "value", which says nothing but what its parent says.
	wraps bool
	// grants is set for a word that, in an address, comes before what lets its bearer in: "?code=", "/reset/".
	grants bool
	// id is set for a bare "id", session for a name that ends in "session", and plural for a collection's name.
	id, session, plural bool
}

// maxNames is how many names a discovery remembers. A map with ids for keys has no end of them.
const maxNames = 4096

func (d *discovery) naming(name string) naming {
	if name == "" || len(name) > maxName {
		return naming{}
	}
	n, known := d.names[name]
	if !known {
		if n = namingOf(words(name)); len(d.names) < maxNames {
			d.names[name] = n
		}
	}
	return n
}

func namingOf(name []string) naming {
	const (
		wrappers lang.List = "secret.wrapper"
		grants   lang.List = "secret.grant"
		open     lang.List = "secret.open"
	)
	if len(name) == 0 {
		return naming{wraps: true}
	}
	last := name[len(name)-1]
	n := naming{
		id:      slices.Equal(name, []string{"id"}),
		session: sessionNames.Has(last),
		plural:  lang.Singular(last) != last,
		wraps:   len(name) == 1 && wrappers.Has(last),
		grants:  grants.Any(name),
	}
	switch {
	case sessionIDNames.Ends(name):
		n.secrecy = possible
	case describing.Ends(name), open.Any(name):
		n.describes = true
	default:
		n.secrecy = secrecyOf(name)
	}
	return n
}

func secrecyOf(name []string) secrecy {
	const (
		chosenEndings lang.List = "secret.chosen-ending"
		chosenShort   lang.List = "secret.chosen-short"
		chosenAlone   lang.List = "secret.chosen-alone"
		drawnEndings  lang.List = "secret.drawn-ending"
		drawnShort    lang.List = "secret.drawn-short"
		keys          lang.List = "secret.any-key"
		keyKinds      lang.List = "secret.key-kind"
		codes         lang.List = "secret.any-code"
		codeKinds     lang.List = "secret.code-kind"
		others        lang.List = "secret.possible"
	)
	switch {
	case anyEndsIn(name, chosenEndings), chosenShort.Ends(name), len(name) == 1 && chosenAlone.Any(name):
		return chosen
	case anyEndsIn(name, drawnEndings), drawnShort.Ends(name):
		return drawn
	case keys.Any(name) && keyKinds.Any(name), codes.Any(name) && codeKinds.Any(name):
		return drawn
	case keys.Any(name), sessionNames.Any(name), sessionCookieNames.Any(name), others.Any(name):
		return possible
	}
	return ordinary
}

// anyEndsIn also sees the last part of a word that has no humps, as "csrfmiddlewaretoken".
func anyEndsIn(name []string, endings lang.List) bool {
	return slices.ContainsFunc(name, func(word string) bool {
		word = lang.Singular(word)
		return slices.ContainsFunc(endings.Members(), func(ending string) bool { return strings.HasSuffix(word, ending) })
	})
}

// inPath returns the secrecy of the segment of a path that follows this one. After a plural comes a record's id.
func (n naming) inPath() secrecy {
	switch {
	case n.plural && (n.grants || n.secrecy >= drawn):
		return possible
	case n.plural:
		return ordinary
	case n.grants:
		return drawn
	}
	return min(n.secrecy, drawn)
}

// holder is the place of a value: its own name, and that of its parent.
type holder struct{ own, parent naming }

// holderAt reads a path such as "user.apiKeys[0].value" or "user[password]".
func (d *discovery) holderAt(path string) holder {
	var in holder
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune(".[]/ ", r) }) {
		in = in.child(d.naming(step))
	}
	return in
}

func (h holder) child(name naming) holder {
	if name.wraps && h.own.secrecy >= name.secrecy && h.own.secrecy != ordinary {
		return h
	}
	return holder{own: name, parent: h.own}
}

func (h holder) secrecy() secrecy {
	switch {
	case h.own.id && h.parent.session:
		return possible
	case h.own.describes:
		return ordinary
	}
	return max(h.own.secrecy, min(h.parent.secrecy, possible))
}
