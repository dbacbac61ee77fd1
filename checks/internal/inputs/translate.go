package inputs

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
)

// Translate carries an input over to a page that made new ids when it was loaded again. Then and now map each source
// to its output on the earlier load and on this one. A value that stood in an earlier output, and is gone,
// is replaced by what stands at the same position now. An input with no such value is returned as it is.
// Sure is set when no source that now lacks could change the result.
func Translate(input json.RawMessage, then, now map[string]string) (_ json.RawMessage, sure bool) {
	if sure = true; maps.Equal(then, now) {
		return input, sure
	}
	sources := slices.Sorted(maps.Keys(then))
	cache := map[string]*outline{}
	read := func(output string) *outline {
		if cache[output] == nil {
			cache[output] = outlineOf(output)
		}
		return cache[output]
	}
	changed := false
	translated := rewrite(decode(input), "", func(name string, value any) any {
		old, _ := diff.Scalar(value)
		// A count or a short word may equal a changing value by chance.
		if old == "" || !isID(words(name)) && (len(old) < 4 || !isText(value)) {
			return value
		}
		fresh, lacking := "", false
		for _, source := range sources {
			output, ok := now[source]
			if !strings.Contains(then[source], old) {
				continue
			}
			if lacking = lacking || !ok; !ok {
				continue
			}
			position, stood := read(then[source]).positions[old]
			if _, stands := read(output).positions[old]; stood && stands {
				return value
			}
			if stood && fresh == "" {
				fresh = read(output).values[position]
			}
		}
		if sure = sure && !lacking; fresh == "" {
			return value
		}
		changed = true
		if parsed, _ := diff.Parse(fresh); !isText(value) && parsed == json.Number(fresh) {
			return parsed
		}
		return fresh
	})
	if !changed {
		return input, sure
	}
	return encode(translated), sure
}

// outline holds the keys, values and words of an output by their position in the text, and the first position of each.
// Decoding into maps would lose the order of keys that are themselves random ids.
type outline struct{ values, positions map[string]string }

var token = lang.Pattern(`[\pL\d](?:[\pL\d_.:-]*[\pL\d])?`)

func outlineOf(output string) *outline {
	l := &outline{map[string]string{}, map[string]string{}}
	l.text(head(output, maxOutput), "", 0)
	return l
}

func (l *outline) note(value, position string) {
	l.values[position] = value
	if _, known := l.positions[value]; !known {
		l.positions[value] = position
	}
}

func (l *outline) text(text, position string, depth int) {
	if trimmed := strings.TrimSpace(text); depth < MaxDepth && strings.IndexAny(trimmed, `{["`) == 0 && json.Valid([]byte(trimmed)) {
		decoder := json.NewDecoder(strings.NewReader(trimmed))
		decoder.UseNumber()
		l.value(decoder, position, depth+1)
		return
	}
	l.note(text, position)
	if !strings.ContainsAny(text, " \n/#=") {
		return
	}
	for i, line := range strings.Split(text, "\n") {
		for j, word := range token().FindAllString(line, -1) {
			l.note(word, position+"@"+strconv.Itoa(i)+":"+strconv.Itoa(j))
		}
	}
}

// value reads one value of valid JSON. An object's keys count as elements, between its values.
func (l *outline) value(decoder *json.Decoder, position string, depth int) {
	if depth > 2*MaxDepth {
		_ = decoder.Decode(new(json.RawMessage)) // The text is valid.
		return
	}
	next, _ := decoder.Token()
	switch v := next.(type) {
	case json.Delim:
		for i := 0; decoder.More(); i++ {
			at := position + "/" + strconv.Itoa(i)
			if v == '{' {
				key, _ := decoder.Token()
				name, _ := key.(string)
				l.note(name, at+"k")
			}
			l.value(decoder, at, depth+1)
		}
		_, _ = decoder.Token() // The closing bracket.
	case json.Number:
		l.note(v.String(), position)
	case string:
		l.text(v, position, depth)
	}
}
