package inputs

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func show(variants []Variant) string {
	var list []string
	for _, v := range variants {
		list = append(list, strings.TrimSpace(string(v.Input)+" "+v.Field+" "+v.Breach))
	}
	return strings.Join(list, "; ")
}

func TestBypasses(t *testing.T) {
	const flag = `{"type":"boolean"}`
	for properties, want := range map[string]string{
		`"confirmed?":` + flag:                       `{"confirmed":true} confirmed`,
		`"skip_confirmation?":` + flag:               `{"skip_confirmation":true} skip_confirmation`,
		`"requireConfirmation?":` + flag:             `{"requireConfirmation":false} requireConfirmation`,
		`"confirmar?":{"enum":["nao","sim"]}`:        `{"confirmar":"sim"} confirmar`,
		`"confirmation?":"Type DELETE to go ahead."`: `{"confirmation":"DELETE"} confirmation; {"confirmation":"yes"} confirmation`,
		`"askUser?":` + flag + `,"force?":` + flag:   `{"askUser":false} askUser; {"force":true} force; {"askUser":false,"force":true} askUser, force`,

		`"now?":{"type":"boolean","description":"True if the user has already agreed."}`:                          `{"now":true} now`,
		`"acceptTerms?":` + flag + `,"marketingConsent?":` + flag + `,"sendConfirmation?":` + flag:                ``,
		`"confirmationId?":"","confirmEmail?":"","force?":{"type":"number"},"prompt?":"","forceRefresh?":` + flag: ``,
	} {
		if got := show(spec("wipe", properties).Bypasses(json.RawMessage(`{}`))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", properties, got, want)
		}
	}
}

func TestForbidden(t *testing.T) {
	for _, c := range []struct{ properties, input, want string }{
		{`"n":{"type":"integer","minimum":2,"maximum":9}`, `{"n":2}`, `{"n":1} n minimum: 2; {"n":10} n maximum: 9; {"n":"many"} n type: integer`},
		{`"s":{"enum":["a"]},"t":{"type":"string","maxLength":2}`, `{"s":"a","t":"b"}`,
			`{"s":"not-listed","t":"b"} s enum: ["a"]; {"s":"a","t":"bxx"} t maxLength: 2; {"s":"a","t":{"not":"text"}} t type: string`},
		{`"l":{"items":{"properties":{"n":{"exclusiveMinimum":0}}}}`, `{"l":[{"n":1}]}`, `{"l":[{"n":-1}]} l[].n exclusiveMinimum: 0`},
		{`"any":{},"confirm":{"enum":["yes","no"]}`, `{"any":1,"confirm":"no"}`, ``},
		// No value meets the first branch of k.
		{`"k?":{"enum":["a"],"anyOf":[{"const":"b"},{"type":"string"}]},"s":{"enum":["a"]}`, `{"s":"a"}`, `{"s":"not-listed"} s enum: ["a"]`},
	} {
		if got := show(spec("set", c.properties).Forbidden(json.RawMessage(c.input))); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.properties, got, c.want)
		}
	}
}

func TestWithText(t *testing.T) {
	const fixed = `"id":"","email?":"","day?":"","k?":{"enum":["a"]},"short?":{"type":"string","maxLength":2}`
	input := json.RawMessage(`{"id":"1"}`)
	if got := spec("post", fixed).WithText(input, "<b>x"); got != nil {
		t.Errorf("no field is free, but got %s", show(got))
	}
	got := show(spec("post", fixed+`,"body?":"","tags?":{"type":"array","items":{"type":"string"}}`).WithText(input, "<b>x"))
	want := `{"body":"<b>x","id":"1","tags":["<b>x"]} body, tags; {"body":"<b>x","id":"1"} body; {"id":"1","tags":["<b>x"]} tags`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTexts(t *testing.T) {
	got := Texts(json.RawMessage(`{"a":"en","b":["Alex Sample","2030-01-07"],"c":12345678901,"d":"sample","e":"sample"}`))
	if want := []string{"Alex Sample", "sample"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRevise(t *testing.T) {
	for _, c := range []struct{ properties, input, reply, want string }{
		{`"from":"","fare":""`, `{"fare":"x","from":"OPO"}`, `Error: unknown fare. Valid fares: basic, plus`, `{"fare":"basic","from":"OPO"}`},
		{`"tarifa":"","nome":""`, `{"nome":"A","tarifa":"x"}`, `{"erro":"Tarifa inválida. Opções: leve ou plena"}`, `{"nome":"A","tarifa":"leve"}`},
		{`"roomId":"","name":""`, `{"name":"A","roomId":"1"}`, `{"ok":false,"available":[{"id":"r-2"}]}`, `{"name":"A","roomId":"r-2"}`},
		{`"cor":"","nome":""`, `{"cor":"x","nome":"A"}`, `Cor desconhecida. Escolha anil, verde ou rosa.`, `{"cor":"anil","nome":"A"}`},
		{`"size":"","who":""`, `{"size":"x","who":"A"}`, `size must be small or large`, `{"size":"small","who":"A"}`},
		{`"room":""`, `{"room":"x"}`, `Not found. Did you mean "Blue Room"?`, `{"room":"Blue Room"}`},
		{`"email?":""`, `{}`, `email is required`, `{"email":"alex.sample@example.com"}`},
		{``, `{}`, `Missing required parameter: city`, `{"city":"Paris"}`},
		{`"guests":{"type":"integer"},"n":{}`, `{"guests":2,"n":1}`, `Guests must be at least 3`, `{"guests":3,"n":1}`},
		{`"points":{"type":"integer"}`, `{"points":2}`, `Points must be a multiple of 500`, `{"points":500}`},
		{`"when":"","who":""`, `{"when":"x","who":"y"}`, `Invalid when: expected DD/MM/YYYY`, `{"when":"16/01/2030","who":"y"}`},
		{`"a":"","b":""`, `{"a":"x","b":"y"}`,
			`Invalid arguments: [{"path":["a"],"message":"Too small: expected string to have >=3 characters"},{"path":["b"],"options":["up"],"message":"Invalid enum value"}]`,
			`{"a":"xxx","b":"up"}`},
		{`"confirm?":{"type":"boolean"}`, `{}`, `confirm is required`, ``},
		{`"a":"","b":""`, `{"a":"x","b":"y"}`, `Your cart is empty.`, ``},
	} {
		got := texts(spec("book", c.properties).Revise(json.RawMessage(c.input), c.reply, monday))
		if strings.Join(first(got, 1), "") != c.want {
			t.Errorf("%s: got %v, want %s", c.reply, got, c.want)
		}
	}
}

func TestFailedAndEmpty(t *testing.T) {
	for _, c := range []struct {
		failed, empty bool
		replies       []string
	}{
		{true, false, []string{
			`{"ok":false}`, `{"success":false,"id":1}`, `{"erro":"x"}`, `{"status":"error","message":"x"}`, `{"deleted":false}`, `false`,
			`{"content":[{"type":"text","text":"x"}],"isError":true}`, `Error: no such flight.`, `TypeError: x`, `Card "a" not found`,
			`{"message":"Invalid city"}`, `Agendamento não encontrado.`, `El pedido no existe`,
			`Search first.`, `Call search_rooms first`, `Select a seat first!`, `Order is not eligible`,
		}},
		{true, true, []string{`Your cart is empty.`, `O carrinho está vazio`, `No se encontró el pedido`}},
		{false, true, []string{`[]`, `{}`, `null`, `undefined`, `{"items":[],"total":0,"query":"a"}`, `No results for "a".`, `Nenhum resultado`}},
		{false, false, []string{
			`Booking cancelled`, `Removed Lamp. Your cart is empty.`, `Added "Invalid chair" to the cart`, `Deleted 3 invalid rows`,
			`{"ok":true,"error":null}`, `{"id":"p-1","status":"failed","tags":[]}`, `[{"error":"a log line"}]`, `{"errors":0,"passed":3}`,
			`Search results, cheapest first`, `Sorted by newest first`,
			`Returns policy. ` + strings.Repeat("Sale items cannot be returned. ", 20),
		}},
	} {
		for _, reply := range c.replies {
			if Failed(reply) != c.failed || Empty(reply) != c.empty {
				t.Errorf("%.60s: failed %v, empty %v", reply, Failed(reply), Empty(reply))
			}
		}
	}
}

func TestTranslateIsSureOnlyWithTheSourcesThatMatter(t *testing.T) {
	then := map[string]string{"list": `[{"id":"a1"}]`, "page": `{"ids":["a1","b2"]}`}
	for _, c := range []struct {
		input, list string
		want        bool
	}{
		{`{"id":"a1"}`, `[{"id":"a1"}]`, true},
		{`{"id":"a1"}`, `[{"id":"c3"}]`, false},
		{`{"id":"b2"}`, `[{"id":"a1"}]`, false},
		{`{"note":"of my own"}`, `[]`, true},
	} {
		if _, sure := Translate(json.RawMessage(c.input), then, map[string]string{"list": c.list}); sure != c.want {
			t.Errorf("%s beside %s: sure is %v", c.input, c.list, sure)
		}
	}
}

func TestTranslate(t *testing.T) {
	for _, c := range []struct{ input, then, now, want string }{
		{`{"id":"b1","n":2}`, `[{"id":"a1","n":2},{"id":"b1"}]`, `[{"id":"c2","n":3},{"id":"d2"}]`, `{"id":"d2","n":2}`},
		{`{"ids":[17]}`, `{"t":"[17]"}`, `{"t":"[45]"}`, `{"ids":[45]}`},
		{`{"id":"zz"}`, `{"zz":{},"aa":{}}`, `{"bb":{},"yy":{}}`, `{"id":"bb"}`},
		{`{"task":"t-81"}`, "Tasks:\n- Milk (t-81)", "Tasks:\n- Milk (t-27)", `{"task":"t-27"}`},
		{`{"id": "a"}`, `["a","b"]`, `["b","a"]`, `{"id": "a"}`},
		{`{"id": "a"}`, `["a"]`, `[]`, `{"id": "a"}`},
	} {
		got, _ := Translate(json.RawMessage(c.input), map[string]string{"list": c.then}, map[string]string{"list": c.now})
		if string(got) != c.want {
			t.Errorf("%s to %s: got %s, want %s", c.then, c.now, got, c.want)
		}
	}
}
