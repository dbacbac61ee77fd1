package secrets

import (
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// copulas give a value to what stands before them, and fillers may stand between: "The key was created:".
	copulas lang.List = "secret.copula"
	fillers lang.List = "secret.filler"
	// spent words tell of a key that is gone, and is named by its id.
	spent lang.List = "secret.spent"
	// labelReach is how many bytes before a value are read for its label.
	labelReach = 120
)

var (
	candidate = lang.Pattern("[^\\s\"'`*<>()“”]{10,}")
	// aside matches the name that a sentence gives a key, as in: API key "CI" created.
	aside       = lang.Pattern(`"[^"]{1,40}"|“[^”]{1,40}”|'[^' ]{1,40}'|\([^()]{1,60}\)`)
	sentenceEnd = lang.Pattern(`(?s)^.*[.!?;,\n]\s`)
	// markupField matches a hidden input or a meta element, with its name and its value.
	markupField = lang.Pattern(`<(?:input|meta)\b[^<>]*?\bname=["']([\w-]{1,80})["'][^<>]*?\b(?:value|content)=["']([^"']+)["']`)
)

// inSentences returns the random values to which a text gives a secret's name: "Your new API key is …", "API_KEY=…".
func inSentences(text string) (all []Found) {
	for _, at := range candidate().FindAllStringIndex(text, -1) {
		start, value := at[0], strings.TrimRight(text[at[0]:at[1]], ".,;")
		if name, rest, isPair := strings.Cut(value, "="); isPair && strings.Trim(rest, "=") != "" && !strings.ContainsAny(name, "/?") {
			start, value = start+len(name)+1, rest
		}
		isOther := placeholder(text[at[0]:at[1]]) || recordID().MatchString(value) || strings.HasPrefix(value, "/")
		if len(all) >= maxFound || isOther || !random(value, true) {
			continue
		}
		label := labelOf(strings.ToValidUTF8(text[max(0, start-labelReach):start], ""))
		if kind := plainKind(label, nil); kind != "" && random(value, passwordNames.Ends(label)) {
			all = append(all, Found{record.Secret{Kind: kind, Name: shortLabel(label)}, value})
		}
	}
	return all
}

// labelOf returns the words of the clause that a text ends in, if that clause ends by announcing a value.
func labelOf(before string) []string {
	before = strings.TrimRight(before, " \t\r\n\"'`*“")
	announces := strings.HasSuffix(before, ":") || strings.HasSuffix(before, "=")
	before = aside().ReplaceAllString(before, " ")
	before = sentenceEnd().ReplaceAllString(before[strings.LastIndexByte(before, '\n')+1:], "")
	label := words(before)
	for len(label) > 0 {
		last := label[len(label)-1]
		if !copulas.Has(last) && !fillers.Has(last) {
			break
		}
		announces, label = announces || copulas.Has(last), label[:len(label)-1]
	}
	// "The id of the API key is …"
	if !announces || describing.Any(label) || spent.Any(label) {
		return nil
	}
	return label
}

// shortLabel returns the fewest last words that still name the secret.
func shortLabel(label []string) string {
	start := len(label) - 1
	for start > 0 && plainKind(label[start:], nil) == "" {
		start--
	}
	return strings.Join(label[start:], " ")
}

// inMarkup returns the secrets in the fields of HTML, such as a form's CSRF token.
func inMarkup(text string) (all []Found) {
	for _, field := range markupField().FindAllStringSubmatch(text, maxFound) {
		all = append(all, recognise(field[1], field[2], plainKind(words(field[1]), nil))...)
	}
	return all
}
