package secrets

import "strings"

// minUnnamed is the length from which a random segment of a path is a secret whatever precedes it.
// Generated ids of records are shorter (cuid, ULID, nanoid), or written in one case (UUID, a digest).
const minUnnamed = 32

// addresses reads the user and the path of each address in a text. Queries and fragments are read as pairs.
func (d *discovery) addresses(text string) {
	if !strings.Contains(text, "/") {
		return
	}
	parts := func(r rune) bool { return r <= ' ' || r == '"' || r == '\'' || r == '<' || r == '>' || r == '`' }
	for word := range strings.FieldsFuncSeq(text, parts) {
		if _, rest, absolute := strings.Cut(word, "://"); absolute {
			authority, path, _ := strings.Cut(rest, "/")
			d.user(authority)
			d.path(path)
		} else if word = strings.TrimLeft(word, "(.#"); strings.HasPrefix(word, "/") && len(word) < maxSecret {
			d.path(word)
		}
	}
}

func (d *discovery) user(authority string) {
	authority, _, _ = strings.Cut(authority, "?")
	at := strings.LastIndexByte(authority, '@')
	if at < 0 {
		return
	}
	user, password, _ := strings.Cut(authority[:at], ":")
	d.named(drawn, user)
	// Nothing but a password stands here, so its looks do not matter.
	if len(password) >= minWord && !masked(password) {
		d.add(password)
	}
}

// path takes the segments that follow a word such as "reset" or "token", at once or after a user's id.
func (d *discovery) path(path string) {
	path, _, _ = strings.Cut(path, "?")
	var last, earlier secrecy
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune("/#;&),", r) }) {
		segment = strings.TrimRight(segment, ".:")
		switch {
		case strings.Contains(strings.TrimRight(segment, "="), "="), isFile(segment):
		case unguessable(segment):
			d.named(max(last, possible), segment)
		default:
			d.named(max(last, min(earlier, possible)), segment)
		}
		earlier, last = last, d.naming(segment).inPath()
	}
}

// isFile reports whether a segment ends in an extension, as a bundle with a digest in its name does.
func isFile(segment string) bool {
	const longestExtension = len(".woff2")
	dot := strings.LastIndexByte(segment, '.')
	return dot >= 0 && len(segment)-dot <= longestExtension
}

// unguessable reports whether a segment is long and random throughout, unlike a title with a number in it.
func unguessable(segment string) bool {
	if len(segment) < minUnnamed || segment == strings.ToLower(segment) || segment == strings.ToUpper(segment) {
		return false
	}
	t := textureOf(segment)
	return t.switches*4 >= t.length && t.marks*10 <= t.length
}
