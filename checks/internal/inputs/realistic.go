//nolint:misspell // The vocabularies hold Portuguese and Spanish words.
package inputs

import (
	"math"
	"slices"
	"strings"
)

const (
	searchWords   vocabulary = "q query search keyword term word phrase busca pesquisa consulta termo palavra busqueda termino palabra"
	passwordWords vocabulary = "password passphrase senha contrasena"
	emailWords    vocabulary = "email mail correo"
	linkWords     vocabulary = "url uri link href website webhook endpoint enlace"
	phoneWords    vocabulary = "phone tel telephone mobile telefone celular telefono movil whatsapp"
	personWords   vocabulary = "fullname holder cardholder guest customer passenger author recipient person contact titular cliente autor pessoa persona"
	proseWords    vocabulary = "text body message comment note description content review reason feedback bio summary detail question answer subject " +
		"texto corpo mensagem comentario nota observacao descricao conteudo motivo assunto mensaje descripcion contenido asunto"
)

// guess gives the values for fields with one of some names, parted by "|". Own marks a person's own data or words,
// for which a made-up value is better than one that the site already holds.
type guess struct {
	names  vocabulary
	values string
	own    bool
}

// Addresses and numbers are those set aside for examples and tests. The first row that fits a name counts.
var textGuesses = []guess{
	{emailWords, "alex.sample@example.com", true},
	{linkWords, "https://example.com/sample", true},
	{phoneWords, "2025550142|+12025550142|(202) 555-0142|202-555-0142|11955550142", true},
	{passwordWords, "Sample-Pass-2481!|SamplePass2481", true},
	{"cardnumber creditcard ccnumber numerocartao numerodocartao numerotarjeta", "4242424242424242|4242 4242 4242 4242", true},
	{"cvv cvc csc securitycode", "123", true},
	{"expiry expiration exp validade caducidad", "12/39|12/2039|2039-12", true},
	{"cpf", "11144477735|111.444.777-35", true},
	{"iban", "GB82WEST12345698765432", true},
	{"cep", "01310-100|01310100", true},
	{"zip zipcode postal postcode", "94105|01310-100", true},
	{"firstname givenname primeironome", "Alex", true},
	{"lastname surname familyname sobrenome apellido", "Sample", true},
	{"username login nickname usuario", "alexsample", true},
	{"address street endereco rua logradouro direccion calle", "100 Sample Street", true},
	{"company organization empresa", "Sample Company", true},
	{"title titulo headline", "Sample title", true},
	{proseWords, "A sample note for this check.", true},
	{personWords + " name nome nombre", "Alex Sample", true},
	{"city location destination cidade ciudad destino local place", "Paris|New York|São Paulo", false},
	{"origin origem origen", "London|Lisbon", false},
	{"country pais", "US|BR|United States", false},
	{"state province estado uf", "CA|SP", false},
	{"currency moeda moneda", "EUR|USD|BRL", false},
	{"language locale lang idioma", "es|en|pt-BR", false},
	{"timezone tz fuso", "Europe/Lisbon|UTC", false},
	{"color colour cor", "#3366cc|blue", false},
	{"theme tema", "dark|light", false},
	{"size tamanho talla", "M|large", false},
	{"path route", "/", false},
	{"file filename arquivo archivo", "sample.txt", false},
	{"tag label etiqueta", "sample", false},
}

var numberGuesses = []guess{
	{names: "offset skip", values: "0"},
	{names: "index idx position indice posicao row column", values: "0|1"},
	{names: "min minimum minimo", values: "0|1"},
	{names: "limit pagesize perpage maxresult limite", values: "20|5"},
	{names: "max maximum maximo budget", values: "10000|100"},
	{names: "page pagina", values: "1|2"},
	{names: "quantity qty count guest people adult night seat ticket passenger partysize quantidade pessoa cantidad persona", values: "2|1"},
	{names: "amount price total valor preco monto precio importe", values: "10|1"},
	{names: "rating star score estrela", values: "4|5"},
	{names: "age idade edad", values: "30"},
	{names: "percent percentage volume brightness", values: "40|70"},
	{names: "temperature temperatura", values: "21|70"},
	{names: "duration minute duracao duracion", values: "30|60"},
	{names: "lat latitude", values: "48.85|48"},
	{names: "lng lon longitude", values: "2.35|2"},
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
		if i := slices.IndexFunc(table, func(row guess) bool { return row.names.any(name) }); i >= 0 {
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
		for _, x := range []float64{math.Floor(low/step) + 1, math.Ceil(low / step), 1, math.Floor(high / step), math.Ceil(high/step) - 1} {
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
