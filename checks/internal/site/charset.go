package site

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

const (
	// charsetLimit bounds how much of a file is read to tell its encoding.
	charsetLimit = 4 << 20
	// metaReach is how far a browser looks for <meta charset> once it has left the page's head.
	metaReach = 1024
)

// withCharset labels a file as UTF-8 unless it shows another encoding. The label would override a page's <meta charset>,
// and without it a classic script or a style sheet takes the encoding of its page. It leaves content at its start.
func withCharset(kind string, content io.ReadSeeker) string {
	const label = "; charset=utf-8"
	switch {
	case strings.HasSuffix(kind, "json"):
		return kind + label
	case !strings.HasPrefix(kind, "text/"):
		// XML is UTF-8 unless its own declaration says otherwise.
		return kind
	}
	text, _ := io.ReadAll(io.LimitReader(content, charsetLimit))
	_, _ = content.Seek(0, io.SeekStart)
	if len(text) == charsetLimit {
		// The limit may have cut a character in two.
		text = bytes.TrimRightFunc(text, func(r rune) bool { return r == utf8.RuneError })
	}
	// ISO-2022-JP is all ASCII, and switches to Japanese with this escape.
	if !utf8.Valid(text) || bytes.Contains(text, []byte("\x1b$B")) || kind == "text/html" && !meansUTF8(metaCharset(text)) {
		return kind
	}
	return kind + label
}

func meansUTF8(charset string) bool { return charset == "" || charset == "utf-8" || charset == "utf8" }

// metaCharset returns the encoding that a page declares, in lower case, or "".
func metaCharset(page []byte) string {
	tokens := html.NewTokenizer(bytes.NewReader(page))
	for read, inHead := 0, true; (inHead || read < metaReach) && tokens.Next() != html.ErrorToken; {
		read += len(tokens.Raw())
		token := tokens.Token()
		if token.Type != html.StartTagToken && token.Type != html.SelfClosingTagToken {
			continue
		}
		inHead = inHead && token.Data != "body"
		if charset := charsetOf(token); charset != "" {
			return charset
		}
	}
	return ""
}

func charsetOf(tag html.Token) string {
	if tag.Data != "meta" {
		return ""
	}
	attributes := map[string]string{}
	for _, attribute := range tag.Attr {
		attributes[attribute.Key] = strings.ToLower(attribute.Val)
	}
	charset := attributes["charset"]
	if charset == "" && attributes["http-equiv"] == "content-type" {
		_, charset, _ = strings.Cut(attributes["content"], "charset")
	}
	return strings.Trim(charset, `="'; `)
}
