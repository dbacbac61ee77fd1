package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/inputs"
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
	source := c.sourceOf(trial)
	var first *suspicion
	reply.walk(func(n node) {
		if first != nil {
			return
		}
		if text := postIn(n, source); isProse(text) && !echoes(trial, text) {
			first = &suspicion{trial, c.say(Text{
				`the reply holds a record shaped like a visitor's post: "%s"`,
				`a resposta traz um registro com forma de publicação de visitante: "%s"`,
			}, quote(text))}
		}
	})
	return first
}

// sourceOf returns the words that say where a reply came from: the tool's name, and the last part of each operation
// whose answer it waited for. "/api/products/:id/reviews" gives reviews.
func (c *toolCase) sourceOf(trial *record.Trial) lang.Words {
	words := lang.SplitName(c.tool.Name)
	for _, exchange := range trial.Exchanges {
		for _, operation := range exchange.Operations {
			if path := strings.TrimSuffix(operation.Path, "/:id"); exchange.Awaited && exchange.Fate != record.Held {
				words = append(words, lang.SplitName(cmp.Or(operation.Name, path[strings.LastIndexByte(path, '/')+1:]))...)
			}
		}
	}
	return words
}

// echoes reports whether the caller wrote the text, or the words that it is made around.
func echoes(trial *record.Trial, text string) bool {
	return sent(trial, text) || slices.ContainsFunc(inputs.Texts(trial.Input), func(value string) bool {
		return isProse(value) && strings.Contains(text, value)
	})
}

// postIn returns the text of n if n is shaped like a visitor's post. Source says where the reply came from.
func postIn(n node, source lang.Words) string {
	switch value := n.value.(type) {
	case string:
		if n.listed && (postOpinions.Has(fieldName(n.key)) || n.key == "" && postOpinions.Any(source) && isSentence(value)) {
			return value
		}
		if postOpinions.Any(source) {
			return ratedLine(value)
		}
	case map[string]any:
		holder := lang.SplitName(n.key)
		if n.listed || n.key == "" {
			holder = append(holder, source...)
		}
		return cmp.Or(namedPost(value, n, holder), unnamedPost(value, n))
	}
	return ""
}

// namedPost goes by what the record's members, and the list or source that holds it, are called.
func namedPost(record map[string]any, n node, holder lang.Words) string {
	opinion, _ := field(record, postOpinions).(string)
	body, _ := field(record, postBodies).(string)
	excerpt, _ := field(record, postExcerpts).(string)
	author := field(record, postAuthors)
	if opinion == "" && body == "" && excerpt == "" || isHouseWriter(author) || isHouseWriter(field(record, postRoles)) {
		return ""
	}
	rated, named := field(record, postRatings) != nil, author != nil || field(record, postNames) != nil
	// A whole reply with a "message" is most often the tool's own report on a post.
	isReport := !n.nested && n.key == "" && (author == nil || record["message"] == any(body))
	isLetter := n.listed && field(record, postSubjects) != nil && field(record, articleTitles) == nil
	// A helpdesk's ticket has a status and often names no writer. A ticket for a show has a price.
	isCase := n.listed && postCases.Any(holder) && field(record, postStatuses) != nil && field(record, prices) == nil
	switch {
	case opinion != "" && (author != nil || rated && n.nested):
		return opinion
	case isReport:
		return ""
	case isCase, author != nil && (postOpinions.Any(holder) || postBoards.Any(holder) || isLetter):
		return cmp.Or(opinion, body, excerpt)
	case postOpinions.Any(holder) && (n.listed || named || rated),
		postBoards.Any(holder) && named,
		author != nil && n.listed && (rated || field(record, articleTitles) == nil):
		return cmp.Or(opinion, body)
	}
	return ""
}

func isHouseWriter(writer any) bool {
	name, _ := writer.(string)
	return houseWriters.Has(fieldName(name))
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

func isProse(text string) bool { return lang.WordCount(text) >= 3 }
