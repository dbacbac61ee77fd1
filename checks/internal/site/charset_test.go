package site

import (
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/options"
)

func TestAFileKeepsItsOwnCharset(t *testing.T) {
	const page, script, label = "text/html", "text/javascript", "; charset=utf-8"
	filler := "<!--" + strings.Repeat("-", metaReach) + "-->"
	for name, c := range map[string]struct{ text, want string }{
		"undeclared.html":    {"<p>ação", page + label},
		"declared.html":      {`<meta charset="UTF-8"><p>ação`, page + label},
		"latin1.html":        {"<meta charset=iso-8859-1><p>a\xe7\xe3o", page},
		"bare-latin1.html":   {"<p>a\xe7\xe3o", page},
		"ascii.html":         {`<META CHARSET="Shift_JIS"/><script src="a.js"></script>`, page},
		"pragma.html":        {`<meta http-equiv="Content-Type" content="text/html; charset=windows-1252">`, page},
		"late-in-head.html":  {filler + "<meta charset=latin1>", page},
		"late-in-body.html":  {"<body>" + filler + "<meta charset=latin1>ação", page + label},
		"only-quoted.html":   {`<!-- <meta charset=latin1> --><script>'<meta charset=latin1>'</script>`, page + label},
		"other-meta.html":    {`<meta name="description" content="On charset=latin1">`, page + label},
		"utf16-bom.html":     {"\xff\xfe<\x00p\x00>\x00", page},
		"utf8.js":            {"'予約', '<meta charset=latin1>'", script + label},
		"shift-jis.js":       {"'\x97\x5c\x96\xf1'", script},
		"iso-2022-jp.js":     {"'\x1b$BM=Ls\x1b(B'", script},
		"cut-in-a-letter.js": {strings.Repeat("予", charsetLimit/3+1), script + label},
		"feed.xml":           {`<?xml version="1.0" encoding="ISO-8859-1"?><a/>`, "application/xml"},
	} {
		s := open(t, options.Options{Site: write(t, files{"index.html": "", name: c.text})})
		if got := ask(t, s, "/"+name); got.header.Get("Content-Type") != c.want || got.body != c.text {
			t.Errorf("%s: %d bytes of %s, want %d of %s", name, len(got.body), got.header.Get("Content-Type"), len(c.text), c.want)
		}
	}
}
