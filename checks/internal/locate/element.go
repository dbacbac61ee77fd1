package locate

import (
	"slices"
	"strings"
)

// The weights of a line that embeds a frame or another site's script.
const (
	tagWithAddress = 100
	tagWithHost    = 70
	// openTag is an iframe whose address is computed.
	openTag     = 30
	bareAddress = 35
	bareHost    = 20
	// sameAllow is for a tag that allows tools exactly when the frame does.
	sameAllow = 15
)

// findElement looks for the iframe of a frame, or the script element of another site's tool.
func (e *examination) findElement(t *target, h *hits) {
	element := "script"
	if t.frame != nil {
		element = "iframe"
	}
	holds := func(tag span, kind needleKind) bool {
		return slices.ContainsFunc(h[kind], func(at span) bool { return tag.holds(at.start) })
	}
	for _, tag := range e.tags(element) {
		s := spelling{name: span{tag.start, tag.start + 1 + len(element)}, object: -1}
		switch text := e.slice(tag); {
		case holds(tag, addressNeedle):
			s.weight = tagWithAddress
		case holds(tag, hostNeedle):
			s.weight = tagWithHost
		case t.frame != nil && !containsAny(text, `src="http`, `src='http`, `src="/`):
			s.weight = openTag
		default:
			continue
		}
		if t.frame != nil && t.frame.AllowsTools == strings.Contains(e.slice(tag), "tools") {
			s.weight += sameAllow
		}
		e.offer(t, s)
	}
	for kind, weight := range map[needleKind]int{addressNeedle: bareAddress, hostNeedle: bareHost} {
		for _, at := range h[kind] {
			if i := e.at(at.start); e.isString(i) && !e.is(i-2, "href") && !e.commentedInString(i, at.start) {
				e.offer(t, spelling{weight: weight, name: at, object: -1})
			}
		}
	}
}

// tags gives the spans of an element's start tags: in markup, in JSX, and in strings of HTML.
func (e *examination) tags(element string) (tags []span) {
	for at := 0; len(tags) < maxHits; at++ {
		n := strings.IndexByte(e.text[at:], '<')
		if n < 0 {
			break
		}
		at += n
		if !strings.EqualFold(e.slice(span{at + 1, at + 1 + len(element)}), element) {
			continue
		}
		if i := e.at(at); e.is(i, "<") {
			tags = append(tags, e.tag(i))
		} else if e.isString(i) && !e.commentedInString(i, at) {
			text, _, _ := strings.Cut(e.slice(span{at, at + 2*nearby}), ">")
			tags = append(tags, span{at, at + len(text)})
		}
	}
	return tags
}
