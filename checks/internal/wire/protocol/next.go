package protocol

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// nextAction reads a Next.js server action: a POST to the page's own address, which names the action by an id.
type nextAction struct {
	*message
	id string
}

func readNextAction(m *message) reading {
	if m.Method != http.MethodPost {
		return nil
	}
	id := m.header("Next-Action")
	if id == "" {
		id = formActionID(m.form)
	}
	if id == "" {
		return nil
	}
	return nextAction{m, shorten(id)}
}

// formActionID reads a form that was submitted without JavaScript. The last action wins, which is a button's own. One
// with bound arguments has "$ACTION_REF_1", and its id in the JSON of "$ACTION_1:0".
func formActionID(form pairs) string {
	for i := len(form) - 1; i >= 0; i-- {
		if id, found := strings.CutPrefix(form[i].Name, "$ACTION_ID_"); found {
			return id
		}
		if key, found := strings.CutPrefix(form[i].Name, "$ACTION_REF_"); found {
			return asObject(decode([]byte(form.get("$ACTION_" + key + ":0")))).text("id")
		}
	}
	return ""
}

// formDataPrefix marks the entries of a FormData argument, as "1_email" or "_1_email" by React's version.
var formDataPrefix = regexp.MustCompile(`^_?[0-9a-f]+_`)

func (n nextAction) operations() []record.Operation {
	arguments, entries := n.json, n.form
	if n.header("Next-Action") != "" && len(n.form) > 0 {
		arguments, entries = decode([]byte(n.form.get("0"))), nil
		for _, pair := range n.form {
			if prefix := formDataPrefix.FindString(pair.Name); prefix != "" {
				entries = append(entries, record.Field{Name: pair.Name[len(prefix):], Value: pair.Value})
			}
		}
	}
	entries = entries.without(func(name string) bool { return strings.HasPrefix(name, "$ACTION_") })
	return []record.Operation{{Name: n.id, Fields: joinFields(entries.fields(), flightFields(arguments))}}
}

// flightFields undoes React's encoding of strings, where "$" starts a reference ("$K1" is a FormData), "$undefined", a
// date ("$D…"), a BigInt ("$n…") or, doubled, a real dollar sign.
func flightFields(arguments any) (fields []record.Field) {
	for _, field := range fieldsOf(arguments) {
		switch tag := field.Value[:min(2, len(field.Value))]; {
		case tag == "$$":
			field.Value = field.Value[1:]
		case tag == "$D", tag == "$n":
			field.Value = field.Value[2:]
		case strings.HasPrefix(tag, "$"):
			continue
		}
		fields = append(fields, field)
	}
	return fields
}

// flightSuccess has the action's result in "a". Its "f" would be the page's new tree: an empty one leaves the page as
// it is.
const flightSuccess = `0:{"a":"$@1","f":"","q":"","i":false}` + "\n" +
	`1:{"id":` + madeUpID + `,"ok":true,"success":true}` + "\n"

func (n nextAction) success() Response {
	if n.header("Next-Action") == "" {
		return respondPage()
	}
	return respond("text/x-component", []byte(flightSuccess))
}

// serverReference matches createServerReference("ID", callServer, undefined, findSourceMapURL, "name") as bundlers
// write it: called as (0, x.name)(…) or (0, x["name"])(…), and with escaped quotes inside the eval of a dev build.
var serverReference = regexp.MustCompile(
	`createServerReference(?:\\?["']\])?\)?\(\s*\\?["']([0-9a-f]{40,64})\\?["'][^()]*,\s*\\?["']([\pL\d_$]+)\\?["']\s*\)`)

// serverReferences maps ids to names. An action without a name of its own keeps its id, lest two become one operation.
func serverReferences(script []byte) map[string]string {
	names := map[string]string{}
	for _, match := range serverReference.FindAllSubmatch(script, -1) {
		id, name := string(match[1]), shorten(string(match[2]))
		if name == "default" || strings.HasPrefix(name, "$$RSC_") {
			name = id
		}
		names[id] = name
	}
	return names
}
