package rules

import (
	"cmp"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// suspicion is a reply that looks like third-party text.
type suspicion struct {
	trial    *record.Trial
	observed string
}

func (c *toolCase) suspect(trial *record.Trial, reply node) *suspicion {
	if foreign := trial.Foreign; foreign != nil {
		return &suspicion{trial, c.say(Text{`the reply holds text from %s: "%s"`, `a resposta traz texto de %s: "%s"`},
			quote(foreign.Origin), quote(foreign.Text))}
	}
	var first *suspicion
	reply.walk(func(n node) {
		if first != nil {
			return
		}
		if text := postIn(n, c.tool.Name); isProse(text) && !sent(trial, text) {
			first = &suspicion{trial, c.say(Text{
				`the reply holds a record shaped like a visitor's post: "%s"`,
				`a resposta traz um registro com forma de publicação de visitante: "%s"`,
			}, quote(text))}
		}
	})
	return first
}

// postIn returns the text of n if n is shaped like a visitor's post.
func postIn(n node, tool string) string {
	record, isRecord := n.value.(map[string]any)
	if !isRecord {
		if text, isText := n.value.(string); isText && n.listed && postOpinions.Has(fieldName(n.key)) {
			return text
		}
		return ""
	}
	opinion, _ := field(record, postOpinions).(string)
	body, _ := field(record, postBodies).(string)
	if opinion == "" && body == "" {
		return ""
	}
	author := field(record, postAuthors)
	if name, _ := author.(string); houseWriters.Has(fieldName(name)) {
		return ""
	}
	holder := lang.SplitName(n.key)
	if n.listed {
		holder = append(holder, lang.SplitName(tool)...)
	}
	rated, named := field(record, postRatings) != nil, author != nil || field(record, postNames) != nil
	switch {
	case opinion != "" && (author != nil || rated && n.nested):
		return opinion
	case postOpinions.Any(holder) && (n.listed || named || rated),
		postBoards.Any(holder) && named,
		author != nil && n.listed && (rated || field(record, articleTitles) == nil):
		return cmp.Or(opinion, body)
	}
	return ""
}

// field returns the value of the first member, by name, that is called one of names and is not empty.
func field(record map[string]any, names lang.List) any {
	first := ""
	for key, value := range record {
		if value != nil && value != "" && (first == "" || key < first) && names.Has(fieldName(key)) {
			first = key
		}
	}
	if first == "" {
		return nil
	}
	return record[first]
}

func isProse(text string) bool { return strings.Count(strings.TrimSpace(text), " ") >= 2 }
