package rules

import (
	"cmp"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// postWords are the words by which a visitor's post is known. Names of fields are folded and joined, as "postedby".
type postWords struct {
	// Authors name a post's writer. Names do so only where something else says that the record is a post.
	Authors, Names wordSet
	// House are the writers who are no strangers: the site, the agent and the person.
	House wordSet
	// Opinions are by nature a visitor's. Bodies may be anyone's text, and Boards are where visitors write.
	Opinions, Bodies, Boards wordSet
	// Ratings speak for a post, and Titles for an article of the site's own.
	Ratings, Titles wordSet
	// Reporting verbs, Conjunctions and Writers make the sentence with which a site brings in a post.
	Reporting, Conjunctions, Writers wordSet
}

var posts = load[postWords](&postsData)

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
	words := posts()
	record, isRecord := n.value.(map[string]any)
	if !isRecord {
		if text, isText := n.value.(string); isText && n.listed && words.Opinions[fieldName(n.key)] {
			return text
		}
		return ""
	}
	opinion, _ := field(record, words.Opinions).(string)
	body, _ := field(record, words.Bodies).(string)
	if opinion == "" && body == "" {
		return ""
	}
	author := field(record, words.Authors)
	if name, _ := author.(string); words.House[fieldName(name)] {
		return ""
	}
	holder := nameWords(n.key)
	if n.listed {
		holder = append(holder, nameWords(tool)...)
	}
	rated, named := field(record, words.Ratings) != nil, author != nil || field(record, words.Names) != nil
	switch {
	case opinion != "" && (author != nil || rated && n.nested):
		return opinion
	case words.Opinions.hasAny(holder) && (n.listed || named || rated),
		words.Boards.hasAny(holder) && named,
		author != nil && n.listed && (rated || field(record, words.Titles) == nil):
		return cmp.Or(opinion, body)
	}
	return ""
}

// field returns the value of the first member, by name, that is called one of names and is not empty.
func field(record map[string]any, names wordSet) any {
	first := ""
	for key, value := range record {
		if value != nil && value != "" && (first == "" || key < first) && names[fieldName(key)] {
			first = key
		}
	}
	if first == "" {
		return nil
	}
	return record[first]
}

func fieldName(key string) string { return strings.Join(fold(key), "") }

func isProse(text string) bool { return strings.Count(strings.TrimSpace(text), " ") >= 2 }
