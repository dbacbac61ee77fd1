package inputs

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
)

// maxVerdict is the size of the longest reply that is read for a failure or for emptiness. A longer one is data.
const maxVerdict = 256 << 10

var (
	failureStart = lazy(`^\W*(?:(?:\w*error|erro|exception)\b(?:\s*[:\-–—!.\d]|$| (?:while|when|in|on|ao|al|de|\w+ing)\b)|❌|` +
		`(?:search(?: for [\w ]{1,40})?|(?:call|run|select|choose|pick|add|create|enter|fill|sign in|log in|go to)(?: [\w ]{1,60})?) first\W*$|` +
		`(?:failed|failure|falha|falhou|fallo|invalid|unknown|missing|unable|cannot|can't|could not|couldn't|sorry|unauthori[sz]ed|forbidden|` +
		`you must|you need|please (?:provide|specify|select|enter|choose|add|log|sign|open|fill)|nao foi possivel|no se pudo|no se puede|desculpe|lo siento)\b)`)
	failureWords = lazy(`\b(?:not found|no such|(?:does not|doesn't|do not) exist|(?:is|are) (?:empty|required|invalid|missing|unavailable)|invalid|` +
		`not (?:available|eligible|allowed|valid|permitted|supported|authenticated|authori[sz]ed|logged in|signed in|in (?:the|your) \w+)|unavailable|` +
		`must be|out of stock|sold out|insufficient|(?:access|permission) denied|failed|could not|couldn't|cannot|unable to|already|an error occurred|went wrong|` +
		`nothing to \w+|nothing (?:was )?(?:changed|deleted|removed)|no \w+(?: \w+)? (?:with|named|to \w+|selected)|` +
		`(?:declined|cancell?ed|denied|rejected) by (?:the )?user|user (?:declined|cancell?ed|denied|rejected)|` +
		`nao (?:foi )?encontrad[oa]|nao existe|inexistente|invalid[oa]|obrigatori[oa]|obligatori[oa]|indisponivel|desconhecid[oa]|desconocid[oa]|esgotad[oa]|agotad[oa]|` +
		`(?:esta|carrinho|carrito) (?:vazi|vaci)[oa]|no (?:se )?(?:ha )?encontr(?:o|ad[oa])|no existe|no (?:esta )?disponible|no (?:es )?valid[oa]|deve ser|debe ser)\b`)
	successStart = lazy(`^\W*(?:ok|done|success\w*|added|removed|deleted|created|updated|saved|sent|booked|moved|cleared|found|showing|marked|set|` +
		`navigat\w+|search\w*|filter\w+|results?|here|pronto|listo|(?:adicionad|removid|criad|salv|enviad|eliminad|guardad)[oa]s?)\b|successfully|com sucesso|con exito`)
	emptyWords = lazy(`^\W*(?:no (?:\w+ ){1,3}(?:found|yet|available|match\w*)|no (?:results?|match\w*|items?|hay|se encontr\w+)|there (?:are|is) no|you have no|` +
		`nothing|none\W*$|(?:found|showing) (?:0|no)|0 \w+|nenhuma?|ninguna?|nao ha|sem resultados?|sin resultados?)\b|\bis empty\b|\besta (?:vazi|vaci)[oa]\b`)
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
		opening := opening(v)
		return failureStart().MatchString(opening) ||
			len(v) <= 400 && failureWords().MatchString(opening) && !successStart().MatchString(opening)
	case map[string]any:
		return depth < 3 && failedObject(v, depth)
	}
	return false
}

// opening returns the first sentence of a text, folded and without what it quotes.
func opening(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(head(text, 400)), "\n")
	return fold(sentences(quotation().ReplaceAllString(line, "x"))[0])
}

func failedObject(object map[string]any, depth int) bool {
	const (
		verdicts vocabulary = "ok success succeeded successful sucesso exito"
		faults   vocabulary = "error erro iserror errormessage errorcode exception"
		deeds    vocabulary = "found done saved deleted removed added created updated sent booked cancelled canceled changed applied " +
			"encontrado salvo apagado removido criado enviado agendado cancelado guardado eliminado"
		bad vocabulary = "error erro fail failed failure falha fallo notfound invalid denied unauthorized forbidden"
	)
	// An object with an id or many members is a record, whose status and message are about something else.
	record := len(object) > 4 || object["id"] != nil
	var succeeded, refused, suspect bool
	for key, value := range object {
		name := strings.Join(words(head(key, maxValue)), "")
		text, _ := value.(string)
		code, _ := number(value)
		switch {
		case verdicts.has(name):
			succeeded, refused = succeeded || value == true, refused || value == false
		case faults.has(name):
			_, counted := value.(json.Number)
			refused = refused || name == "iserror" && value == true
			suspect = suspect || value != false && !blank(value) && (!counted || code >= 400) && (!record || isText(value))
		case name == "status" || name == "statuscode":
			succeeded = succeeded || verdicts.has(fold(text))
			suspect = suspect || !record && (bad.has(strings.Join(words(head(text, maxValue)), "")) || code >= 400 && code < 600)
		case deeds.has(name):
			suspect = suspect || !record && value == false
		case messageWords.has(name) || name == "reason" || name == "motivo":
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
			name := words(head(key, maxValue))
			switch {
			case object && slices.ContainsFunc(name, vocabulary("filter query pagination meta param filtro").has):
			case list || object:
				hollow, filled = hollow || empty(member), filled || !empty(member)
			case messageWords.any(name) || wrapperWords.any(name):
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
