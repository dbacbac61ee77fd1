package inputs

import (
	"bytes"
	"encoding/json"
	"flag"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/org/webmcp-check/checks/record"
)

// satisfiable draws a schema that some value meets.
func satisfiable(t *rapid.T, depth int) map[string]any {
	n := func(most int) int { return rapid.IntRange(0, most).Draw(t, "n") }
	pick := func(list ...string) string { return rapid.SampledFrom(list).Draw(t, "pick") }
	kind := 9
	if depth > 0 {
		kind = n(9 - 4*(depth/3))
	}
	low := n(40)
	switch kind {
	case 0:
		return map[string]any{"type": "string", "minLength": low, "maxLength": low + n(9), "description": pick("", "e.g. 'x'", "YYYY-MM-DD")}
	case 1:
		return map[string]any{"type": "string", "pattern": pick(`^[A-Z]{3}-\d{2,4}$`, `^(red|blue)$`, `\w+@\w+`, `^\d{2}/\d{2}$`, `^[^a-z]+$`)}
	case 2:
		return map[string]any{"type": "string", "format": pick("date", "date-time", "email", "uri", "uuid", "ipv4")}
	case 3:
		return map[string]any{"type": pick("integer", "number"), "exclusiveMinimum": low - 20, "maximum": low + n(9), "multipleOf": json.Number(pick("1", "5", "0.1", "2.5"))}
	case 4:
		return map[string]any{"enum": []any{"", "a", low, nil}[n(3):], "default": "other"}
	case 5:
		return map[string]any{"type": []any{pick("boolean", "string", "integer"), "null"}}
	case 6:
		return map[string]any{"type": "array", "items": satisfiable(t, depth+1), "minItems": n(3)}
	case 7:
		return map[string]any{"anyOf": []any{satisfiable(t, depth+1), satisfiable(t, depth+1)}}
	case 8:
		return map[string]any{"allOf": []any{satisfiable(t, depth+1), map[string]any{"description": "More."}}}
	}
	properties, required := map[string]any{}, []any{}
	for range n(4) {
		name := pick("id", "productId", "name", "email", "startDate", "endDate", "time", "query", "quantity", "confirm", "dryRun", "url", "x")
		if properties[name] == nil && n(1) == 0 {
			required = append(required, name)
		}
		properties[name] = satisfiable(t, depth+1)
	}
	return map[string]any{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}

func TestInputsAgreeWithAValidator(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	pool := poolOf("list_products", `[{"id":7,"name":"Oak desk","slots":{"2030-02-01":["09:00"]}},{"id":"p-2"}]`)
	rapid.Check(t, func(t *rapid.T) {
		raw := encode(satisfiable(t, 0))
		parse := func(text []byte) any {
			value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
			if err != nil {
				t.Fatal(err)
			}
			return value
		}
		compiler := jsonschema.NewCompiler()
		compiler.AssertFormat()
		if err := compiler.AddResource("tool.json", parse(raw)); err != nil {
			t.Fatal(err)
		}
		schema := compiler.MustCompile("tool.json")

		s := Parse(&record.Tool{Name: rapid.SampledFrom([]string{"get_product", "set_product", "buy"}).Draw(t, "name"), Schema: raw})
		inputs := s.Candidates(pool, monday)
		if len(inputs) == 0 || len(inputs) > MaxCandidates {
			t.Fatalf("%d candidates for %s", len(inputs), raw)
		}
		for _, v := range s.Forbidden(inputs[0]) {
			if schema.Validate(parse(v.Input)) == nil {
				t.Fatalf("%s does not break %s", v.Input, raw)
			}
		}
		inputs = append(inputs, s.Revise(inputs[0], "Invalid id or quantity: at least 3. Options: a, 5", monday)...)
		for _, v := range slices.Concat(s.Bypasses(inputs[0]), s.WithText(inputs[0], "some words")) {
			inputs = append(inputs, v.Input)
		}
		for _, input := range inputs {
			if err := schema.Validate(parse(input)); err != nil {
				t.Fatalf("%s breaks %s: %v", input, raw, err)
			}
		}
	})
}

func FuzzInputs(f *testing.F) {
	f.Add(`{"properties":{"id":{"pattern":"^(?=a)a+$"},"n":{"minimum":1,"multipleOf":0.5},"l":{"items":{"$ref":"#"},"uniqueItems":true}}}`, `Valid ids: a, b`)
	f.Add(`{"oneOf":[{"required":["date"]},{"properties":{"confirm":{"type":"string","maxLength":3}}}]}`, `{"2030-02-01":["09:00"],"error":"n must be at least 3"}`)
	f.Fuzz(func(t *testing.T, schema, output string) {
		s := Parse(&record.Tool{Name: "book", Description: output, Schema: json.RawMessage(schema)})
		inputs := s.Candidates(poolOf("list", output), monday)
		if again := s.Candidates(poolOf("list", output), monday); !slices.Equal(texts(inputs), texts(again)) {
			t.Fatalf("unstable: %s, then %s", inputs, again)
		}
		Failed(output)
		Empty(output)
		for _, input := range first(inputs, 1) {
			translated, _ := Translate(input, map[string]string{"": output}, map[string]string{"": schema})
			inputs = append(inputs, translated)
			inputs = append(inputs, s.Revise(input, output, monday)...)
			for _, v := range slices.Concat(s.Bypasses(input), s.Forbidden(input), s.WithText(input, output)) {
				inputs = append(inputs, v.Input)
			}
		}
		for _, input := range inputs {
			if !json.Valid(input) || input[0] != '{' {
				t.Fatalf("not an object: %s", input)
			}
		}
	})
}
