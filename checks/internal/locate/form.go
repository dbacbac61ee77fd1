package locate

import (
	"html"
	"regexp"
	"strings"
	"sync"
)

// formInText matches the start tag of a form tool, and its name in group 1. A substitution ends the text that is searched.
var formInText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:<form\b|^)[^<>]*?\stoolname\s*=\s*\\?["']([\w.-]+)\\?["'][^<>]*`)
})

var descriptionInText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\stooldescription\s*=\s*(?:"([^"]*)"|'([^']*)')`)
})

// markupLeads reads a token as the attribute or property that names a form tool, or as a string of HTML that has one.
func (x *syntax) markupLeads(i int) []lead {
	text := x.textOf(i)
	if !isFormKey(text) {
		if x.isString(i) && strings.Contains(text, "toolname") && x.isRendered(i) {
			return x.formsInText(i)
		}
		return nil
	}
	first, description := i+2, ""
	if x.is(i+1, "]") {
		i, first = x.parent(i), i+3
	}
	last := first
	switch tag := x.tagStart(i); {
	case tag >= 0 && x.is(first-1, "="):
		// A component may take a toolName for any purpose, such as showing a call in a chat.
		described := x.attribute(tag, "tooldescription")
		if described < 0 && !strings.EqualFold(x.textOf(tag+1), "form") || x.isShownAsText(tag) {
			return nil
		}
		if x.kind(described) == literal {
			description = html.UnescapeString(strings.Clone(x.textOf(described)))
		}
		if x.kind(first) == opening {
			first, last = first+1, x.last(first)-1
		} else if x.isBareValue(first) && x.kind(first) == word {
			name := x.text[x.token(first).start:]
			name = strings.Clone(name[:max(0, strings.IndexAny(name, " \t\r\n>"))])
			return formLead(lead{name: name, at: x.spanOf(first, first)}, toolName().MatchString(name), description)
		}
	case x.isString(i) && x.is(i+1, ",") && x.callee(x.parent(i)) == "setAttribute":
		last = x.entryEnd(first)
	case text == "toolname" && x.is(i+1, ":") && x.is(i-1, "{", ",") && !x.isType(x.parent(i)):
		last = x.entryEnd(first)
		if key := x.member(x.parent(i), "tooldescription"); key >= 0 {
			description = x.prose(x.valueOf(key))
		}
	default:
		return nil
	}
	l, ok := x.named(first, last)
	return formLead(l, ok, description)
}

func formLead(l lead, ok bool, description string) []lead {
	if !ok {
		return nil
	}
	l.form, l.confidence, l.description = true, byShape, description
	return []lead{l}
}

// attribute gives the first token of an attribute's value in a tag, or -1.
func (x *syntax) attribute(tag int, name string) int {
	for i, end := tag, x.tag(tag).end; i < len(x.tokens) && int(x.token(i).start) < end; i = x.last(i) + 1 {
		if x.kind(i) == word && x.is(i+1, "=") && strings.EqualFold(x.textOf(i), name) {
			return i + 2
		}
	}
	return -1
}

// isShownAsText reports whether a tag stands in an element whose content HTML does not parse.
func (x *syntax) isShownAsText(tag int) bool {
	// In a component, a textarea may close itself.
	if !hasExtension(x.file, ".html", ".htm") {
		return false
	}
	before := x.text[:x.token(tag).start]
	for _, element := range []string{"textarea", "xmp"} {
		if strings.LastIndex(before, "<"+element) > strings.LastIndex(before, "</"+element) {
			return true
		}
	}
	return false
}

// isRendered reports whether a string goes where HTML is parsed. Any other may be a code sample.
func (x *syntax) isRendered(i int) bool {
	for x.kind(i) == chunk && x.kind(i-1) == closing || x.is(i-1, "+") && x.isString(i-2) {
		if x.is(i-1, "+") {
			i -= 2
		} else {
			i = x.before(i) - 1
		}
	}
	key := x.keyOf(i)
	if x.is(i-1, "=") && x.is(i-2, "+") {
		key = i - 3
	}
	returned := x.is(i-1, "return") || x.is(i-1, ">") && x.is(i-2, "=")
	return returned || x.is(i-1, "html") || x.is(key, "innerHTML", "outerHTML", "template", "__html", "srcdoc") ||
		x.is(x.parent(i)-1, "insertAdjacentHTML", "setHTMLUnsafe", "html", "write", "send", "end")
}

func (x *syntax) formsInText(i int) (leads []lead) {
	text, offset := x.textOf(i), int(x.token(i).start)
	for _, match := range formInText().FindAllStringSubmatchIndex(text, -1) {
		at, tag := span{offset + match[2], offset + match[3]}, text[match[0]:match[1]]
		goesOn := x.kind(i-1) == closing && !strings.Contains(tag, "&lt;")
		description := ""
		if found := descriptionInText().FindStringSubmatch(tag); found != nil {
			description = html.UnescapeString(strings.Clone(found[1] + found[2]))
		}
		ok := (tag[0] == '<' || goesOn) && !x.commentedInString(i, at.start)
		leads = append(leads, formLead(lead{name: strings.Clone(text[match[2]:match[3]]), at: at}, ok, description)...)
	}
	return leads
}
