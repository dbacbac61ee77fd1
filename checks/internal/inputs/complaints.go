package inputs

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
)

// complaint is one thing that a reply objects to.
type complaint struct {
	text string
	// field is the name that the reply gives apart from the text, if it does.
	field string
	// values are those that it offers in place of the wrong one.
	values []any
}

const (
	offerWords     lang.List = "argument.reply.offer"
	missingWords   lang.List = "argument.reply.missing"
	complaintWords lang.List = "argument.reply.complaint"
	fieldKeys      lang.List = "value.field-key"
)

// complaints reads a reply: prose, an object with messages and lists, or a validator's issues, also inside a message.
func complaints(reply string) []complaint {
	var found []complaint
	var visit func(value any, field string, depth int)
	visit = func(value any, field string, depth int) {
		if depth > MaxDepth || len(found) >= MaxCandidates {
			return
		}
		switch v := value.(type) {
		case string:
			if i := strings.Index(v, "["); i > 0 && strings.Contains(v, `"path"`) {
				if issues, ok := diff.Parse(v[i:]); ok {
					visit(issues, field, depth+1)
					return
				}
			}
			if v = head(v, maxProse); strings.Contains(v, " ") || field != "" {
				found = append(found, complaint{text: v, field: field, values: anys(offered(v))})
			}
		case []any:
			for _, item := range first(v, maxElements) {
				visit(item, field, depth+1)
			}
		case map[string]any:
			if named := issueField(v); named != "" {
				field = named
			}
			for _, key := range first(slices.Sorted(maps.Keys(v)), maxElements) {
				list, isList := v[key].([]any)
				switch name := keyWords(key); {
				case isList && offerWords.Any(name):
					found = append(found, complaint{text: key, field: field, values: offeredIn(list)})
				case missingWords.Any(name) && isList:
					for _, item := range first(list, maxElements) {
						text, _ := item.(string)
						found = append(found, complaint{text: "required", field: text})
					}
				case messageWords.Any(name) || reasonWords.Any(name) || complaintWords.Any(name):
					visit(v[key], field, depth+1)
				case depth > 0 && issueField(v) == "" && key != "code" && key != "type":
					// As in {"errors": {"email": "Required"}}.
					visit(v[key], key, depth+1)
				}
			}
		}
	}
	visit(diff.Decode(head(reply, maxVerdict)), "", 0)
	return found
}

// issueField returns the field that a validator's issue is about: Zod's path, Ajv's instancePath, or a plain name.
func issueField(issue map[string]any) string {
	for _, key := range fieldKeys.Members() {
		steps, _ := issue[key].([]any)
		for _, step := range slices.Backward(append([]any{issue[key]}, steps...)) {
			if text, _ := step.(string); text != "" {
				return text[strings.LastIndexAny(text, "/.")+1:]
			}
		}
	}
	return ""
}

// offeredIn returns the scalars of a list, and the ids and names of its records.
func offeredIn(list []any) []any {
	var ids, names []any
	for _, item := range first(list, maxElements) {
		record, ok := item.(map[string]any)
		if !ok {
			ids = append(ids, item)
		}
		for _, key := range slices.Sorted(maps.Keys(record)) {
			if name := keyWords(key); isID(name) {
				ids = append(ids, record[key])
			} else if nameWords.Any(name) {
				names = append(names, record[key])
			}
		}
	}
	return append(ids, names...)
}

const (
	amount = ` ?\$?(-?\d+(?:\.\d+)?)`
	quote  = "[\"'`]?"
)

var (
	atLeast = lang.Pattern(`(?:{phrase.at-least}|>=):?` + amount)
	above   = lang.Pattern(`(?:{phrase.above}|>)` + amount)
	atMost  = lang.Pattern(`(?:{phrase.at-most}|<=):?` + amount)
	below   = lang.Pattern(`(?:{phrase.below}|<)` + amount)
	inSteps = lang.Pattern(`{phrase.in-steps} \$?(\d+(?:\.\d+)?)`)
	missing = lang.Pattern(`(?i)` + quote + `([a-z_]\w*)` + quote + ` {phrase.is-required}|` +
		`{phrase.required}:? ` + quote + `([a-z_]\w*)`)
)

// limits returns the numbers that meet the bounds that a complaint states.
func (c complaint) limits() []float64 {
	text := lang.Fold(c.text)
	var found []float64
	for i, expression := range []func() *regexp.Regexp{atLeast, atMost, above, below, inSteps} {
		if m := expression().FindStringSubmatch(text); m != nil {
			x, _ := number(json.Number(m[1]))
			found = append(found, x+[]float64{0, 0, 1, -1, 0}[i])
		}
	}
	return found
}
