package protocol

import (
	"regexp"
	"strings"
)

const foldedID = ":id"

var extension = regexp.MustCompile(`\.[a-z][a-z0-9]{1,4}$`)

func foldPath(path string) string {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		segments[i] = foldSegment(segment)
	}
	return strings.Join(segments, "/")
}

// foldSegment keeps what may name an act or a format: "7:cancel" gives ":id:cancel", and "7.json" gives ":id.json".
func foldSegment(segment string) string {
	if folded, found := fold(segment); found {
		return folded
	}
	if id, act, found := strings.Cut(segment, ":"); found && IsID(id) {
		return foldedID + ":" + act
	}
	if format := extension.FindString(segment); format != "" {
		if folded, found := fold(strings.TrimSuffix(segment, format)); found {
			return folded + format
		}
	}
	return segment
}

// fold keeps a prefix that is long enough to be a word, so that "refund-4100" still shows its act.
func fold(text string) (folded string, found bool) {
	words, found := splitID(unescape(text))
	if shape := shapeOf(words); len(words) <= len("user_") || shape.inWords*2 <= shape.length {
		words = ""
	}
	return words + foldedID, found
}

var namePart = regexp.MustCompile(`[^:/.]+`)

// foldName folds the ids in an event's name or a topic, as in "board:17:rename".
func foldName(name string) string {
	return namePart.ReplaceAllStringFunc(shorten(name), func(part string) string {
		if folded, found := fold(part); found {
			return folded
		}
		return part
	})
}
