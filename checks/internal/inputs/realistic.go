package inputs

import (
	"math"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

const (
	searchWords    lang.List = "argument.search"
	passwordWords  lang.List = "argument.text.password"
	emailWords     lang.List = "argument.text.email"
	linkWords      lang.List = "argument.text.link"
	phoneWords     lang.List = "argument.text.phone"
	personWords    lang.List = "argument.text.person"
	firstNameWords lang.List = "argument.text.first-name"
	lastNameWords  lang.List = "argument.text.last-name"
	proseWords     lang.List = "argument.text.prose"
)

// guess gives the values, parted by "|", for fields with one of some names. Own marks a person's own data or words,
// for which a made-up value is better than one that the site already holds.
type guess struct {
	names  lang.List
	values string
	own    bool
}

// Addresses and numbers are those set aside for examples and tests. The first row that fits a name counts.
var textGuesses = []guess{
	{emailWords, "alex.sample@example.com", true},
	{linkWords, "https://example.com/sample", true},
	{phoneWords, "2025550142|+12025550142|(202) 555-0142|202-555-0142|11955550142", true},
	{passwordWords, "Sample-Pass-2481!|SamplePass2481", true},
	{"argument.text.card", "4242424242424242|4242 4242 4242 4242", true},
	{"argument.text.card-code", "123", true},
	{"argument.text.expiry", "12/39|12/2039|2039-12", true},
	{"argument.text.cpf", "11144477735|111.444.777-35", true},
	{"argument.text.iban", "GB82WEST12345698765432", true},
	{"argument.text.cep", "01310-100|01310100", true},
	{"argument.text.postcode", "94105|01310-100", true},
	{firstNameWords, "Alex", true},
	{lastNameWords, "Sample", true},
	{"argument.text.username", "alexsample", true},
	{"argument.text.street", "100 Sample Street", true},
	{"argument.text.company", "Sample Company", true},
	{"argument.text.title", "Sample title", true},
	{proseWords, "A sample note for this check.", true},
	{personWords, "Alex Sample", true},
	{"argument.text.name", "Alex Sample", true},
	{"argument.text.city", "Paris|New York|São Paulo", false},
	{"argument.text.origin", "London|Lisbon", false},
	{"argument.text.country", "US|BR|United States", false},
	{"argument.text.state", "CA|SP", false},
	{"argument.text.currency", "EUR|USD|BRL", false},
	{"argument.text.language", "es|en|pt-BR", false},
	{"argument.text.time-zone", "Europe/Lisbon|UTC", false},
	{"argument.text.colour", "#3366cc|blue", false},
	{"argument.text.theme", "dark|light", false},
	{"argument.text.size", "M|large", false},
	{"argument.text.path", "/", false},
	{"argument.text.file", "sample.txt", false},
	{"argument.text.tag", "sample", false},
}

var numberGuesses = []guess{
	{names: "argument.number.offset", values: "0"},
	{names: "argument.number.index", values: "0|1"},
	{names: "argument.number.least", values: "0|1"},
	{names: "argument.number.limit", values: "20|5"},
	{names: "argument.number.most", values: "10000|100"},
	{names: "argument.number.page", values: "1|2"},
	{names: "argument.number.quantity", values: "2|1"},
	{names: "argument.number.amount", values: "10|1"},
	{names: "argument.number.rating", values: "4|5"},
	{names: "argument.number.age", values: "30"},
	{names: "argument.number.percent", values: "40|70"},
	{names: "argument.number.temperature", values: "21|70"},
	{names: "argument.number.duration", values: "30|60"},
	{names: "argument.number.latitude", values: "48.85|48"},
	{names: "argument.number.longitude", values: "2.35|2"},
}

func byFormat(format string) guess {
	switch format {
	case "email", "idn-email":
		return textGuesses[0]
	case "uri", "url", "iri", "uri-reference":
		return textGuesses[1]
	case "tel":
		return textGuesses[2]
	case "password":
		return textGuesses[3]
	case "color":
		return guess{values: "#3366cc|#cc6633"}
	case "uuid":
		return guess{values: "3f2b8c1e-5d4a-4e6f-9a7b-1c2d3e4f5a6b"}
	case "hostname":
		return guess{values: "example.com", own: true}
	case "ipv4":
		return guess{values: "192.0.2.1", own: true}
	case "ipv6":
		return guess{values: "2001:db8::1", own: true}
	case "duration":
		return guess{values: "PT30M"}
	}
	return guess{}
}

// guess returns the row of a table for a field: by its format, its whole name, a word of its name, or else
// the first words of its description.
func (f field) guess(table []guess) guess {
	if found := byFormat(f.format); found.values != "" {
		return found
	}
	names := [][]string{{f.key}, f.words, first(nouns(words(f.description)), 3)}
	if len(f.words) > 2 {
		names[0] = append(names[0], strings.Join(f.words[len(f.words)-2:], ""))
	}
	if isID(f.words) {
		names = names[:1]
	}
	for _, name := range names {
		if i := slices.IndexFunc(table, func(row guess) bool { return row.names.Any(name) }); i >= 0 {
			return table[i]
		}
	}
	return guess{}
}

func (g guess) list() []any {
	if g.values == "" {
		return nil
	}
	return anys(strings.Split(g.values, "|"))
}

func anys(texts []string) []any {
	values := make([]any, len(texts))
	for i, text := range texts {
		values[i] = text
	}
	return values
}

// numbersWithin returns numbers at and near the bounds of a node, on its steps.
func numbersWithin(n *node) []any {
	low, high := n.value.low, n.value.high
	// The product of all steps, and a hundred times that for integers, is a multiple of each.
	product := 1.0
	for _, step := range n.multiples {
		product *= step
	}
	var values []any
	for _, step := range slices.Concat(n.multiples, []float64{product, 10 * product, 100 * product}) {
		from, to := low/step, high/step
		for _, x := range []float64{math.Floor(from) + 1, math.Ceil(from), 1, math.Floor(to), math.Ceil(to) - 1} {
			if !math.IsInf(x, 0) {
				values = append(values, numeral(x*step))
			}
		}
	}
	return append(values, numeral(low/2+high/2), numeral(low), numeral(high))
}

// textsWithin returns strings made to meet a node's patterns and lengths, starting from a seed.
func textsWithin(n *node, seed string) []any {
	if n.length.low > MaxInput/2 {
		return nil
	}
	texts := []string{resize(seed, n.length)}
	for _, p := range n.patterns {
		for _, sample := range p.samples(int(n.length.low)) {
			texts = append(texts, sample, resize(sample, n.length))
		}
	}
	// An empty string matches many patterns, and rarely works.
	return anys(append(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), resize("a@b.example", n.length), ""))
}

// resize pads or cuts a text to a length within bounds, which are at most MaxInput.
func resize(text string, length interval) string {
	runes := []rune(text)
	for float64(len(runes)) < min(length.low, MaxInput) {
		runes = append(runes, 'x')
	}
	return string(runes[:int(max(0, min(length.high, float64(len(runes)))))])
}
