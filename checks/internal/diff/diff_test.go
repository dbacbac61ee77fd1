package diff

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

const none = "(absent)"

func between(before, after string) []record.Change {
	state := func(text string) *string {
		if text == none {
			return nil
		}
		return &text
	}
	return Values(record.Witness, "list", state(before), state(after))
}

func TestValues(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"key order", `{"a":1,"b":2}`, `{"b":2, "a":1}`, ""},
		{"an empty store is written", none, `[]`, ""},
		{"scalar", `1`, `2`, "altered||:1>2"},
		{"text comes", none, `dark`, "added||:>dark"},
		{"text is emptied", `{"q":"a"}`, `{"q":""}`, "altered|q|:a>"},
		{"record goes", `{"o":[{"id":"a"},{"id":"b"}]}`, `{"o":[{"id":"b"}]}`, `removed|o[]|a:{"id":"a"}>`},
		{"field of a record", `[{"id":1,"s":"x"},{"id":2,"s":"x"}]`, `[{"id":2,"s":"y"},{"id":1,"s":"x"}]`, "altered|[].s|2:x>y"},
		{"other id in the same place", `[{"sku":"a"}]`, `[{"sku":"b"}]`, `removed|[]|a:{"sku":"a"}> added|[]|b:>{"sku":"b"}`},
		{"renamed", `[{"name":"a"}]`, `[{"name":"b"}]`, "altered|[].name|a:a>b"},
		{"rolling log", `["a","b"]`, `["b","c"]`, "removed|[]|a:a> added|[]|c:>c"},
		{"duplicates", `["a","a"]`, `["a"]`, "removed|[]|a:a>"},
		{"reordered", `{"l":[1,2]}`, `{"l":[2,1]}`, "altered|l|:[1,2]>[2,1]"},
		{"list goes", `[{"codigo":"A"}]`, `null`, `removed|[]|A:{"codigo":"A"}>`},
		{"list comes", none, `[{"orderId":7}]`, `added|[]|7:>{"orderId":7}`},
		{"object goes", `{"id":"u"}`, `null`, `removed||:{"id":"u"}>null`},
		{"map of records", `{"o-1":{"n":1},"o-2":{"n":1}}`, `{"o-2":{"n":2}}`, `removed|[]|o-1:{"n":1}> altered|[].n|o-2:1>2`},
		{"numbered fields", `{"line1":"a"}`, `{"line1":"b"}`, "altered|line1|:a>b"},
		{"prose", "Orders\n a\nb", "Orders\nb\nc", "removed||:a> added||:>c"},
		{"envelope", `{"content":[{"type":"text","text":"[\"a\"]"}]}`, `{"content":[{"type":"text","text":"[]"}]}`, "removed|[]|a:a>"},
	} {
		var got []string
		for _, x := range between(c.before, c.after) {
			got = append(got, fmt.Sprintf("%s|%s|%s:%s>%s", x.Kind, x.Path, x.Record, x.Before, x.After))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestDecode(t *testing.T) {
	for text, want := range map[string]string{
		`12 apples`:                    `"12 apples"`,
		`{"a":"{\"b\":1.50}","c":"7"}`: `{"a":{"b":1.50},"c":"7"}`,
		`{"content":[{"type":"text","text":"{\"a\":1}"}],"structuredContent":{"a":1}}`: `{"a":1}`,
		`{"content":[{"type":"text","text":"One."}],"structuredContent":{"a":1}}`:      `{"_text":"One.","a":1}`,
		`{"content":[{"type":"text","text":"No."}],"isError":true}`:                    `{"content":"No.","isError":true}`,
		`{"id":1,"content":[{"text":"a","type":"text"}]}`:                              `{"content":[{"text":"a","type":"text"}],"id":1}`,
	} {
		if got := Encode(Decode(text)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func records(from, to int) string {
	var list []string
	for i := from; i < to; i++ {
		list = append(list, fmt.Sprintf(`{"id":%d,"text":%q}`, i, strings.Repeat("é", 400*(1-min(i, 1)))))
	}
	return "[" + strings.Join(list, ",") + "]"
}

func TestLongListsAreCutWithRemovalsFirst(t *testing.T) {
	changes := between(records(0, 10000), records(5000, 15000))
	if len(changes) != MaxChanges || changes[0].Kind != record.Removed || changes[MaxChanges-1].Kind != record.Added {
		t.Fatalf("got %d changes: %v", len(changes), changes)
	}
	if got := len([]rune(changes[0].Before)); got != maxShown+1 {
		t.Errorf("a long value has %d characters", got)
	}
}

func BenchmarkValues(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		before, after := records(0, n), records(n/2, n+n/2)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				between(before, after)
			}
		})
	}
}

func FuzzValues(f *testing.F) {
	f.Add(`{"a":[{"id":1},"",null]}`, `{"a":{"1":[2]}}`)
	f.Add("a\nb", `{"content":[{"type":"text","text":"[1]"}]}`)
	f.Fuzz(func(t *testing.T, before, after string) {
		changes := between(before, after)
		if len(changes) > MaxChanges || !reflect.DeepEqual(changes, between(before, after)) {
			t.Errorf("unbounded or unstable: %v", changes)
		}
	})
}
