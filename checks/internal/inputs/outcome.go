package inputs

import (
	"encoding/json"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
)

// maxVerdict is the size of the longest reply that is read for a failure or for emptiness. A longer one is data.
const maxVerdict = 256 << 10

var emptyWords = lang.Pattern(`^\W*(?:{phrase.empty-start}|0 \w+)\b|\b{phrase.empty}\b`)

const (
	reasonWords lang.List = "argument.reply.reason"
	echoWords   lang.List = "argument.reply.echo"
)

// Failed reports whether a reply reads as a failure, or as a call that did nothing.
func Failed(reply string) bool {
	if len(reply) > maxVerdict {
		return false
	}
	return failed(diff.Decode(reply), 0)
}

func failed(value any, depth int) bool {
	switch v := value.(type) {
	case bool:
		return !v && depth == 0
	case string:
		return lang.OpensWithFailure(opening(v)) || len(v) <= 400 && lang.Complains(opening(v))
	case map[string]any:
		return depth < 3 && failedObject(v, depth)
	}
	return false
}

// opening returns the first sentence of a text, folded and without what it quotes.
func opening(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(head(text, 400)), "\n")
	return lang.Fold(sentences(quotation().ReplaceAllString(line, "x"))[0])
}

func failedObject(object map[string]any, depth int) bool {
	const (
		verdicts lang.List = "argument.reply.verdict"
		faults   lang.List = "argument.reply.fault"
		deeds    lang.List = "argument.reply.deed"
		bad      lang.List = "argument.reply.bad-status"
	)
	// An object with an id or many members is a record, whose status and message are about something else.
	record := len(object) > 4 || object["id"] != nil
	var succeeded, refused, suspect bool
	for key, value := range object {
		name := strings.Join(keyWords(key), "")
		text, _ := value.(string)
		code, _ := number(value)
		switch {
		case verdicts.Has(name):
			succeeded, refused = succeeded || value == true, refused || value == false
		case faults.Has(name):
			_, counted := value.(json.Number)
			refused = refused || name == "iserror" && value == true
			suspect = suspect || value != false && !blank(value) && (!counted || code >= 400) && (!record || isText(value))
		case name == "status" || name == "statuscode":
			succeeded = succeeded || verdicts.Has(lang.Fold(text))
			suspect = suspect || !record && (bad.Has(strings.Join(keyWords(text), "")) || code >= 400 && code < 600)
		case deeds.Has(name):
			suspect = suspect || !record && value == false
		case messageWords.Has(name) || reasonWords.Has(name):
			suspect = suspect || !record && failed(value, depth+1)
		}
	}
	return refused || suspect && !succeeded
}

// Empty reports whether a reply holds no data: nothing, empty lists, or words such as "no results".
func Empty(reply string) bool {
	if len(reply) > maxVerdict {
		return false
	}
	return empty(diff.Decode(reply))
}

func empty(value any) bool {
	switch v := value.(type) {
	case string:
		return strings.TrimSpace(v) == "" || v == "undefined" || len(v) <= 400 && emptyWords().MatchString(opening(v))
	case map[string]any:
		// Beside an empty list, a few scalars only repeat the query or count what is not there.
		hollow, filled := false, false
		for key, member := range v {
			_, list := member.([]any)
			_, object := member.(map[string]any)
			name := keyWords(key)
			switch {
			case object && echoWords.Any(name):
			case list || object:
				hollow, filled = hollow || empty(member), filled || !empty(member)
			case messageWords.Any(name) || wrapperWords.Any(name):
				hollow = hollow || empty(member)
			}
		}
		return len(v) == 0 || hollow && !filled && len(v) <= 6 && v["id"] == nil && v["name"] == nil
	}
	return blank(value)
}

func blank(value any) bool {
	list, isList := value.([]any)
	object, isObject := value.(map[string]any)
	return value == nil || value == "" || isList && len(list) == 0 || isObject && len(object) == 0
}
