package wire

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/record"
)

// assetExtensions are those of files that no server acts on, and that are no pages.
var assetExtensions = strings.Fields(`7z avi avif css csv dmg doc docx eot epub exe gif gz ico ics jpeg jpg js jsx map md mjs mov mp3
	mp4 ogg otf pdf png ppt pptx rar rss scss svelte svg tar tgz ts tsx ttf txt vue wasm wav webm webp woff woff2 xls xlsx yaml yml zip`)

// dataExtensions are those of files, and also of what some servers' actions answer: /orders/7/refund.json.
var dataExtensions = []string{"json", "xml"}

func extensionOf(address string) string {
	return strings.TrimPrefix(strings.ToLower(path.Ext(address)), ".")
}

// segmentsOf returns the parts of a path, without the last one's extension.
func segmentsOf(address string) []string {
	return strings.FieldsFunc(strings.TrimSuffix(address, path.Ext(address)), func(r rune) bool { return r == '/' })
}

func isID(segment string) bool { return segment == ":id" || protocol.IsID(segment) }

// natureOfName reads a name, or one segment of a path. After an id, a word that may be a noun is taken for a verb.
func natureOfName(name string, afterID bool) record.Nature {
	// A longer one is a title, as in /blog/how-to-delete-a-file.
	const longest = 4
	phrase := lang.Parse(name)
	commits := phrase.Class == lang.Commit && phrase.Objects.Has(lang.Deal, lang.Dispatch)
	switch {
	case lang.Split(name).Has(lang.Leave):
		return record.NamedWrite
	case phrase.Class == lang.Read && (!afterID || !phrase.Is(lang.Flag)):
		return record.NamedRead
	case !phrase.Writes(), len(phrase.Objects) >= longest, phrase.Lead > 1, phrase.Is(lang.Vague) && !commits:
		return ""
	case phrase.Is(lang.NounToo) && !afterID && len(phrase.Objects) == 0:
		return record.Unnamed
	}
	return record.NamedWrite
}

// natureOfPath reads the last of a path's segments that has a verb.
func natureOfPath(address string) record.Nature {
	segments := segmentsOf(address)
	for index, segment := range slices.Backward(segments) {
		if isID(segment) {
			continue
		}
		if nature := natureOfName(segment, index > 0 && isID(segments[index-1])); nature != "" {
			return nature
		}
	}
	return ""
}

// natureOfQuery reads "action=trash" and "add-to-cart=3". The values of other parameters, such as a search's text,
// say nothing.
func natureOfQuery(query url.Values) (nature record.Nature) {
	for key, values := range query {
		words := lang.Split(key)
		phrase := lang.Parse(key)
		switch {
		case len(words) == 1 && words.Holds(lang.ActionField) && natureOfName(values[0], true) == record.NamedWrite:
			return record.NamedWrite
		case phrase.Lead > 0 || phrase.Is(lang.NounToo) || natureOfName(key, false) != record.NamedWrite:
		case phrase.Weighty() || phrase.Class == lang.Remove || phrase.Objects.Has(lang.Holding):
			return record.NamedWrite
		default:
			nature = record.Unnamed
		}
	}
	return nature
}

// natureOfGet says whether a GET's address names an act: NamedWrite where it does, and Unnamed where it may.
func natureOfGet(u *url.URL) record.Nature {
	extension := extensionOf(u.Path)
	if slices.Contains(assetExtensions, extension) {
		return record.Reading
	}
	byQuery, byPath := natureOfQuery(u.Query()), natureOfPath(u.Path)
	segments := segmentsOf(u.Path)
	isFile := slices.Contains(dataExtensions, extension) || extension == "html"
	switch {
	case byQuery == record.NamedWrite:
		return byQuery
	case isFile && u.RawQuery == "" && !slices.ContainsFunc(segments, isID):
		return record.Reading
	case byPath == record.NamedWrite && mayBeNoun(segments):
		return record.Unnamed
	case byPath == record.NamedWrite:
		return byPath
	// /trash may list what is in it, but /refund/1 may refund.
	case byPath == record.Unnamed && isID(segments[len(segments)-1]), byQuery == record.Unnamed:
		return record.Unnamed
	}
	return record.Reading
}

// mayBeNoun reports whether a path ends as /refund-policy and /transfer-money both do.
func mayBeNoun(segments []string) bool {
	last := len(segments) - 1
	return lang.Parse(segments[last]).Is(lang.NounToo) && (last == 0 || !isID(segments[last-1]))
}
