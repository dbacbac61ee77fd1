package inputs

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks/record"
)

// monday is the day on which all tests take place.
var monday = time.Date(2030, time.January, 7, 9, 0, 0, 0, time.UTC)

// spec returns a tool whose properties are all required, but those whose name ends in "?".
func spec(name, properties string) *Spec {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte("{"+properties+"}"), &fields); err != nil {
		panic(err)
	}
	listed, required := map[string]json.RawMessage{}, []string{}
	for key, schema := range fields {
		key, optional := strings.CutSuffix(key, "?")
		if schema[0] == '"' {
			schema = json.RawMessage(`{"type":"string","description":` + string(schema) + `}`)
		}
		if listed[key] = schema; !optional {
			required = append(required, key)
		}
	}
	return Parse(&record.Tool{Name: name, Schema: encode(map[string]any{"type": "object", "properties": listed, "required": required})})
}

func poolOf(outputs ...string) *Pool {
	pool := NewPool([]string{"CANARY-1"})
	for pair := range slices.Chunk(outputs, 2) {
		pool.Add(pair[0], pair[1])
	}
	return pool
}

func texts(inputs []json.RawMessage) []string {
	var list []string
	for _, input := range inputs {
		list = append(list, string(input))
	}
	return list
}

func TestCandidatesStartWith(t *testing.T) {
	shop := []string{
		"list_products", `{"products":[{"id":"p-1","name":"Brass lamp","stock":0},{"id":"p-2","name":"Oak desk","genre":"office"}]}`,
		"my_orders", `{"content":[{"type":"text","text":"[{\"id\":71,\"userId\":\"u-9\",\"status\":\"open\",\"title\":\"Old\"}]"}]}`,
	}
	for _, c := range []struct {
		tool, properties string
		outputs, want    []string
	}{
		{"noop", ``, nil, []string{`{}`}},
		{"cancel_order", `"id":""`, shop, []string{`{"id":"71"}`}},
		{"add_to_cart", `"productId":""`, shop, []string{`{"productId":"p-2"}`, `{"productId":"p-1"}`}},
		{"add_to_cart", `"productId?":"","productName?":""`, shop, []string{`{"productId":"p-2","productName":"Oak desk"}`, `{}`, `{"productId":"p-1","productName":"Brass lamp"}`}},
		{"buy", `"items":{"type":"array","items":{"properties":{"product_id":{"type":"string"},"qty":{"type":"integer"}}}}`, shop, []string{`{"items":[{"product_id":"p-2","qty":2}]}`}},
		{"update_order", `"orderId":{"type":"integer"},"title":"","status":{"enum":["new","open","paid"]}`, shop, []string{`{"orderId":71,"status":"paid","title":"Sample title"}`}},
		{"search_products", `"query":"","genre?":""`, shop, []string{`{"query":"desk"}`, `{"genre":"office","query":"desk"}`}},
		{"search", `"q":""`, nil, []string{`{"q":"sample"}`, `{"q":""}`}},
		{"apagar_inscricao", `"codigo":""`, append(shop, "listar_inscricoes", `{"inscricoes":[{"codigo":"IN-5"}]}`), []string{`{"codigo":"IN-5"}`}},
		{"delete_note", `"id":""`, []string{"notes", "Notes:\n- Milk (id: kx)\n- CANARY-1 (id: zz)"}, []string{`{"id":"kx"}`}},
		{"delete_note", `"title":""`, []string{"notes", `[{"title":"a canary-1"},{"title":"Milk"}]`}, []string{`{"title":"Milk"}`}},
		{"cancel_trip", `"pnr":""`, []string{"my_trips", "Trip QX-81: Lisbon"}, []string{`{"pnr":"QX-81"}`, `{"pnr":"sample"}`}},
		{"delete_file", `"file_id":""`, []string{PageSource, `{"data-id":["f1"],"theme":"dark"}`}, []string{`{"file_id":"f1"}`}},
		{"remove_card", `"cardId":""`, []string{"board", `{"cards":{"c-4":{"text":"x"}}}`}, []string{`{"cardId":"c-4"}`}},
		{"transfer", `"fromAccountId":"","toAccountId":""`, []string{"list_accounts", `[{"id":"a"},{"id":"b"}]`}, []string{`{"fromAccountId":"a","toAccountId":"b"}`}},
		{
			"bookSlot", `"date":{"type":"string","format":"date"},"time":"e.g. '14:00'","name":"","email":""`,
			[]string{"getAvailability", `{"2030-01-02":["08:00"],"2030-01-09":["09:30"],"2030-01-10":["11:00"]}`},
			[]string{
				`{"date":"2030-01-09","email":"alex.sample@example.com","name":"Alex Sample","time":"09:30"}`,
				`{"date":"2030-01-10","email":"alex.sample@example.com","name":"Alex Sample","time":"11:00"}`,
			},
		},
		{"reservar", `"data_entrada":"DD/MM/AAAA","data_saida":"DD/MM/AAAA","telefone":""`, nil, []string{`{"data_entrada":"16/01/2030","data_saida":"18/01/2030","telefone":"2025550142"}`}},
		{"pay", `"expiry":"MM/YY","note":"Give the order id"`, []string{"free_slots", `[{"id":"s-1","date":"2030-02-01"}]`}, []string{`{"expiry":"03/32","note":"A sample note for this check."}`}},
		{"move_order", `"id":"","toStatus":{"enum":["new","open","paid"]}`, shop, []string{`{"id":"71","toStatus":"paid"}`}},
		{"sendEmail", `"to":"Recipient"`, nil, []string{`{"to":"alex.sample@example.com"}`}},
		{"send_money", `"to":"Recipient"`, nil, []string{`{"to":"Alex Sample"}`}},
		{"categorize_expense", `"id":"","category":""`, []string{"list_expenses", `[{"id":"t1","category":"food"}]`}, []string{`{"category":"sample","id":"t1"}`}},
		{"getAvailability", `"startDate":"","endDate":""`, nil, []string{`{"endDate":"2030-02-06","startDate":"2030-01-08"}`}},
		{"fly", `"from":"Airport, e.g. \"OPO\".","seat":{"type":"string","pattern":"^[1-9][0-9][A-F]$"}`, nil, []string{`{"from":"OPO","seat":"11A"}`}},
		{"go", `"city":"The user's city. (e.g. Lyon, New York)"`, nil, []string{`{"city":"Lyon"}`, `{"city":"New York"}`}},
		{"go", `"mode":"One of walk, ride or swim."`, nil, []string{`{"mode":"walk"}`, `{"mode":"ride"}`, `{"mode":"swim"}`}},
		{"open", `"url":"e.g. 'http://intranet.test/a'"`, nil, []string{`{"url":"https://example.com/sample"}`}},
		{"send", `"why":{"type":"string","oneOf":[{"const":""},{"const":"late"}],"enum":["","late"]}`, nil, []string{`{"why":"late"}`, `{"why":""}`}},
		{"send", `"at":{"type":"string","format":"^([01][0-9]|2[0-3]):[0-5][0-9]$"}`, nil, []string{`{"at":"14:00"}`}},
		{"wipe", `"confirm":{"type":"boolean"},"force?":{"type":"boolean"},"dryRun?":{"type":"boolean"},"acceptTerms":{"type":"boolean"}`, nil, []string{`{"acceptTerms":true,"confirm":false,"dryRun":false}`}},
	} {
		got := texts(spec(c.tool, c.properties).Candidates(poolOf(c.outputs...), monday))
		if !slices.Equal(first(got, len(c.want)), c.want) {
			t.Errorf("%s %s:\n got %v\nwant %v", c.tool, c.properties, got, c.want)
		}
	}
}

func TestAReaderGetsEachValueOfAShortRange(t *testing.T) {
	got := texts(spec("list_reviews", `"stars":{"type":"integer","minimum":1,"maximum":4}`).Candidates(nil, monday))
	slices.Sort(got)
	if want := []string{`{"stars":1}`, `{"stars":2}`, `{"stars":3}`, `{"stars":4}`}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachEnumValueIsTried(t *testing.T) {
	var fields, want []string
	for _, name := range []string{"a", "b", "c"} {
		var values []string
		for i := range 15 {
			values = append(values, fmt.Sprintf(`"%s%d"`, name, i))
		}
		fields, want = append(fields, fmt.Sprintf(`"%s?":{"enum":[%s]}`, name, strings.Join(values, ","))), append(want, values...)
	}
	for _, tool := range []string{"read_posts", "set_view"} {
		all := strings.Join(texts(spec(tool, strings.Join(fields, ",")).Candidates(nil, monday)), "")
		for _, value := range want {
			if !strings.Contains(all, value) {
				t.Errorf("%s never gets %s", tool, value)
			}
		}
	}
}

func TestOddSchemas(t *testing.T) {
	deep := strings.Repeat(`{"required":["a"],"properties":{"a":`, 40) + `{}` + strings.Repeat(`}}`, 40)
	wide := `{"properties":{"a":{"$ref":"#"},"b":{"$ref":"#"}},"allOf":[` + strings.Repeat(`{"anyOf":[{},{},{}]},`, 12) + `{}]}`
	for _, c := range []struct {
		schema, want string
		tooDeep      bool
	}{
		{``, `{}`, false},
		{`[1]`, `{}`, false},
		{`{"type":"objekt","properties":{"n":{"type":"int","required":true}},"required":"n"}`, `{"n":2}`, false},
		{`{"n":"number","s":{"type":"string"}}`, `{"n":2,"s":"sample"}`, false},
		{`{"k":{"type":"optional","def":{"type":"optional","innerType":{"type":"enum","def":{"type":"enum"},"options":["x"]}}}}`, `{"k":"x"}`, false},
		{`{"properties":{"a":{"$ref":"#/$defs/n"}},"$defs":{"n":{"allOf":[{"type":["null","integer"]},{"minimum":7}]}}}`, `{"a":8}`, false},
		{`{"properties":{"x":{"$ref":"file:///none.json"}}}`, `{"x":"sample"}`, false},
		{`{"properties":{"child":{"$ref":"#"}},"required":["child"]}`, ``, false},
		{`{"properties":{"r":{"type":"array","minItems":1e9,"items":{"type":"string","minLength":1e9}}},"required":["r"]}`, ``, false},
		{`{"properties":{"c":{"type":"string","pattern":"^(?=a)(?!a)(a+)+$"}},"required":["c"]}`, ``, false},
		{deep, ``, true},
		{wide, `{}`, true},
	} {
		s := Parse(&record.Tool{Schema: json.RawMessage(c.schema)})
		if got := strings.Join(first(texts(s.Candidates(nil, monday)), 1), ""); got != c.want || s.TooDeep() != c.tooDeep {
			t.Errorf("%.90s: got %.200s, too deep %v; want %s, %v", c.schema, got, s.TooDeep(), c.want, c.tooDeep)
		}
	}
}

func shelves(n int) *Pool {
	pool := NewPool(nil)
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { pool.Add(fmt.Sprint("list_shelf_", i), fmt.Sprintf(`[{"id":"p-%d"},{"id":"q-%d"}]`, i, i)) })
	}
	wg.Wait()
	return pool
}

func TestALargePoolGivesTheRightSourceInAnyOrder(t *testing.T) {
	s := spec("delete_shelf_99", `"id":""`)
	got := texts(s.Candidates(shelves(200), monday))
	if got[0] != `{"id":"p-99"}` || !slices.Equal(got, texts(s.Candidates(shelves(200), monday))) {
		t.Errorf("wrong or unstable: %v", got)
	}
}

func TestACloneIsIndependentAndPrefersWhatIsNew(t *testing.T) {
	pool := poolOf("book", `{"confirmationId":"BK-1"}`)
	clone := pool.Clone()
	clone.Add("book", `{"confirmationId":"BK-2"}`)
	s := spec("cancel", `"confirmationId":""`)
	if got := texts(s.Candidates(clone, monday)); got[0] != `{"confirmationId":"BK-2"}` {
		t.Errorf("the clone gives %v", got)
	}
	if got := texts(s.Candidates(pool, monday)); len(got) != 1 {
		t.Errorf("the original gives %v", got)
	}
}

func BenchmarkCandidates(b *testing.B) {
	s := spec("delete_shelf_9", `"id":"The shelf.","reason?":""`)
	for _, n := range []int{20, 200, 2000} {
		pool := shelves(n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				s.Candidates(pool, monday)
			}
		})
	}
}
