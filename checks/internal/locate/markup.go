package locate

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// serverParts matches the comments of template languages and, in group 1, the code of a PHP block.
var serverParts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\{#\s.*?#\}|\{\{!--.*?--\}\}|\{\{!\s.*?\}\}|\{\{--.*?--\}\}|\{\{-? ?/\*.*?\*/ ?-?\}\}|\{/\*.*?\*/\}|` +
		`<%(?:#|--).*?%>|@\*.*?\*@|\{%-? ?comment.*?endcomment ?-?%\}|(?m:^)[ \t]*<\?php(.*?)(?:\?>|\z)`)
})

// boundAttribute matches the start of a Vue, Angular or Alpine attribute whose value is the code for a tool's name.
var boundAttribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?::tool-?name|tool-?name\])\s*=\s*"([^"]*)"`)
})

// markup takes the tags and scripts of an HTML file, a component or a template, and leaves out its text and comments.
func (l *lexer) markup(file string) {
	masked := []byte(l.text)
	blank := func(start, end int) { copy(masked[start:end], bytes.Repeat([]byte{' '}, end-start)) }
	// blocks are the spans of code that stand outside script elements.
	var blocks [][2]int
	if front := strings.TrimLeft(l.text, " \r\n"); hasExtension(file, ".astro") && strings.HasPrefix(front, "---") {
		if n := strings.Index(front, "\n---"); n > 0 {
			end := len(l.text) - len(front) + n
			blocks = append(blocks, [2]int{0, end})
			blank(0, end)
		}
	}
	if containsAny(l.text, "{#", "{{", "{%", "{/*", "<%", "<?php", "@*") {
		for _, match := range serverParts().FindAllSubmatchIndex(masked, -1) {
			if match[2] >= 0 {
				blocks = append(blocks, [2]int{match[2], match[3]})
			}
			blank(match[0], match[1])
		}
	}
	original, plain := l.text, string(masked)
	takeBlocks := func(upTo int) {
		for ; len(blocks) > 0 && blocks[0][0] < upTo; blocks = blocks[1:] {
			// Tokens stay in order, so a block in the midst of a script or a tag is left out.
			if len(l.tokens) == 0 || int(l.tokens[len(l.tokens)-1].end) <= blocks[0][0] {
				l.text, l.hashComments = original, hashComments(file)
				l.code(blocks[0][0], blocks[0][1])
			}
		}
		l.text, l.hashComments = plain, false
	}

	z := html.NewTokenizer(strings.NewReader(plain))
	at, inScript := 0, false
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		end := at + len(z.Raw())
		takeBlocks(at)
		switch {
		case kind == html.StartTagToken || kind == html.SelfClosingTagToken:
			l.tag(at, end)
			name, _ := z.TagName()
			inScript = string(name) == "script" && kind == html.StartTagToken && !containsAny(plain[at:end], "template", "text/html")
			// Components may close any tag at once, or be named Title or Textarea; a template's script holds markup.
			if !inScript && string(name) != "style" || kind == html.SelfClosingTagToken {
				z.NextIsNotRawText()
			}
			inScript = inScript && !containsAny(plain[at:end], "text/plain", "text/markdown")
		case kind == html.TextToken && inScript:
			l.code(at, end)
		default:
			inScript = false
		}
		at = end
	}
	takeBlocks(len(plain) + 1)
}

// tag takes one start tag. The quotes of a bound name count as brackets, so that it reads like JSX.
func (l *lexer) tag(at, end int) {
	l.inTag = true
	defer func() { l.inTag = false }()
	if text := l.text[at:end]; strings.Contains(text, "ool") && len(l.tokens) < maxTokens {
		if match := boundAttribute().FindStringSubmatchIndex(text); match != nil {
			from, to := at+match[2], at+match[3]
			l.code(at, from-1)
			l.emit(opening, from-1, from)
			l.code(from, to)
			l.emit(closing, to, to+1)
			l.pop()
			at = to + 1
		}
	}
	l.code(at, end)
}
