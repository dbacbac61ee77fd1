package inputs

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// vocabulary is a set of words, parted by single spaces, in the form that words gives them.
type vocabulary string

const (
	idWords   vocabulary = "id uuid guid sku code codigo key slug ref reference referencia identifier identificador handle token isbn localizador protocolo folio"
	nameWords vocabulary = "name title nome nombre titulo label"
	stopWords vocabulary = "a an the of to for by in on or and from with my this that is it its all one " +
		"o os as de do da em no na para por um uma e ou meu minha el la lo los las del un una y mi mis"
	readVerbs vocabulary = "get list search find read view show lookup query fetch browse check filter describe count " +
		"buscar listar ler ver obter consultar pesquisar procurar mostrar filtrar leer obtener"
	editVerbs vocabulary = "set update edit change move rename switch reschedule modify assign reassign categorize recategorize " +
		"definir atualizar editar alterar mudar mover renomear trocar remarcar actualizar cambiar renombrar modificar"
	createVerbs vocabulary = "create add new save post publish write submit send register book " +
		"criar adicionar salvar publicar enviar cadastrar agendar reservar crear agregar anadir guardar registrar"
	removeVerbs vocabulary = "delete remove cancel clear apagar excluir remover cancelar eliminar borrar"
)

func (v vocabulary) has(word string) bool {
	if word == "" {
		return false
	}
	for from := 0; ; {
		i := strings.Index(string(v[from:]), word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || v[start-1] == ' ') && (end == len(v) || v[end] == ' ') {
			return true
		}
		from = start + 1
	}
}

func (v vocabulary) any(words []string) bool { return slices.ContainsFunc(words, v.has) }

// words splits a name or a text into singular words in lower case without accents: "orderIDs" gives order, id.
func words(text string) []string {
	var list []string
	var word []rune
	flush := func() {
		if len(word) > 0 {
			list, word = append(list, singular(string(word))), word[:0]
		}
	}
	previous := ' '
	for _, r := range text {
		letter, digit := unicode.IsLetter(r), unicode.IsDigit(r)
		if !letter && !digit || unicode.IsUpper(r) && unicode.IsLower(previous) || digit != unicode.IsDigit(previous) {
			flush()
		}
		if letter || digit {
			word = append(word, plain(r))
		}
		previous = r
	}
	flush()
	return list
}

// plain returns a letter in lower case, without the accents of Portuguese and Spanish.
func plain(r rune) rune {
	switch r = unicode.ToLower(r); r {
	case 'á', 'à', 'â', 'ã':
		return 'a'
	case 'é', 'ê':
		return 'e'
	case 'í':
		return 'i'
	case 'ó', 'ô', 'õ':
		return 'o'
	case 'ú', 'ü':
		return 'u'
	case 'ç':
		return 'c'
	case 'ñ':
		return 'n'
	case '’':
		return '\''
	}
	return r
}

func fold(text string) string { return strings.Map(plain, text) }

func singular(word string) string {
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(word, s) })
	}
	switch {
	case word == "ids" || word == "skus" || word == "movies" || word == "cookies":
		return word[:len(word)-1]
	case len(word) < 4 || !ends("s") || ends("ss", "us", "is"):
		return word
	case ends("ies"):
		return word[:len(word)-3] + "y"
	case ends("coes", "soes", "toes"):
		return word[:len(word)-3] + "ao"
	case ends("sses", "xes", "ches", "shes", "iones", "dades", "dores", "tuses", "teles"):
		return word[:len(word)-2]
	case word == "itens":
		return "item"
	}
	return word[:len(word)-1]
}

// nouns returns the words that say what a name is about: no verbs, no particles, and neither "id" nor "name".
func nouns(list []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(word string) bool {
		return stopWords.has(word) || idWords.has(word) || nameWords.has(word)
	})
}

// subject returns the nouns of a tool's name, less its verb.
func subject(name string) []string {
	list := words(name)
	if i := slices.IndexFunc(list, isVerb); i >= 0 {
		list = slices.Delete(list, i, i+1)
	}
	return nouns(list)
}

func isVerb(word string) bool {
	return readVerbs.has(word) || editVerbs.has(word) || createVerbs.has(word) || removeVerbs.has(word)
}

func shared(a, b []string) int {
	count := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			count++
		}
	}
	return count
}

// lazy compiles an expression on first use, which keeps it out of the program's start.
func lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func first[T any](list []T, n int) []T { return list[:min(n, len(list))] }

// head returns the first n bytes of a text, less a character cut in half.
func head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return strings.ToValidUTF8(text[:n], "")
}
