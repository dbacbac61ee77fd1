package secrets

import (
	"slices"
	"strings"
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
	if len(name) == 0 {
		return naming{wraps: true}
	}
	last := name[len(name)-1:]
	n := naming{
		id:      slices.Equal(name, []string{"id"}),
		session: has(last, "session", "sessao", "sesion"),
		plural:  strings.HasSuffix(last[0], "s"),
		wraps:   len(name) == 1 && has(name, "value", "current", "new", "old", "raw", "plain", "key", "valor"),
		grants: has(name, "code", "key", "reset", "verify", "verification", "confirm", "activate", "invite", "invitation", "magic", "unsubscribe",
			"webhook", "hook", "hooks", "share", "login", "signin", "ticket", "session", "sid", "auth", "otp", "hash"),
	}
	glued := func(endings ...string) bool {
		return slices.ContainsFunc(name, func(word string) bool {
			word = strings.TrimSuffix(word, "s")
			return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
		})
	}
	switch {
	case ends(name, "sessionid", "sessid", "phpsessid", "jsessionid"):
		n.secrecy = possible
	case has(last, "id", "ids", "uuid", "name", "label", "title", "type", "url", "uri", "path", "at", "prefix", "hint", "pattern", "placeholder",
		"description", "slug", "sku", "ref", "version", "fingerprint", "error", "message", "policy", "field", "selector"),
		has(name, "public", "publishable", "cursor", "continuation", "pagination", "idempotency") || ends(name, "pagetoken", "nexttoken"):
		n.describes = true
	case glued("password", "passwd", "passphrase", "passcode", "secret", "senha", "contraseña", "contrasena", "segredo", "secreto"),
		has(last, "pwd", "pw"), slices.Equal(name, []string{"pass"}):
		n.secrecy = chosen
	case glued("token", "apikey", "csrf", "xsrf", "jwt", "credential", "signature", "authorization", "bearer", "hmac"), has(last, "sig"),
		has(name, "key", "keys", "chave", "clave") && has(name, "api", "access", "private", "signing", "license", "master", "encryption", "auth"),
		has(name, "code", "codes") && has(name, "recovery", "backup", "auth", "access", "reset"):
		n.secrecy = drawn
	case has(name, "key", "keys", "session", "sessions", "sess", "sid", "auth", "cookie", "cookies", "nonce", "remember", "verifier",
		"chave", "clave", "sessao", "sesion"):
		n.secrecy = possible
	}
	return n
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
