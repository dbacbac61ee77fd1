package inputs

import (
	"fmt"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/internal/lang"
)

// The classes of values that name a moment.
const (
	day     = "#date"
	clock   = "#time"
	instant = "#datetime"
)

const (
	startWords lang.List = "argument.date.start"
	endWords   lang.List = "argument.date.end"
	birthWords lang.List = "argument.date.birth"
)

const datePart = `(?:{phrase.layout.year}|{phrase.layout.month}|{phrase.layout.day})`

var (
	momentInProse = lang.Pattern(`\b\d{4}-\d\d-\d\d(?:T\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d)?)?|` +
		`\b\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?`)
	placeholder = lang.Pattern(`(?i)\b(?:` + datePart + `(?:[-/.]` + datePart + `){1,2}(?:[T ]hh:mm(?::ss)?)?|` +
		`hh?:mm(?::ss)?(?: ?am/pm)?)`)
	dateOf = lang.Pattern(`^{phrase.date-of}`)
)

func isMoment(class string) bool { return class == day || class == clock || class == instant }

// momentOf returns the class of a text that is an ISO date, a time of day or both, and else "".
func momentOf(text string) string {
	switch {
	case len(text) < 4 || text[0] < '0' || text[0] > '9' || momentInProse().FindString(text) != text:
		return ""
	case !strings.Contains(text, "-"):
		return clock
	case len(text) == len(time.DateOnly):
		return day
	}
	return instant
}

// layoutIn returns Go's layout for the first placeholder in a text, such as DD/MM/YYYY, or "".
func layoutIn(text string) string {
	found := strings.ToLower(placeholder().FindString(text))
	if found == "" {
		return ""
	}
	const years, months, days lang.List = "phrase.layout.year", "phrase.layout.month", "phrase.layout.day"
	pairs := []string{"hh:mm am/pm", "3:04 PM", "h:mm am/pm", "3:04 PM", "hh:mm", "15:04", "h:mm", "15:04", "ss", "05"}
	for _, part := range []struct {
		letters lang.List
		layout  string
	}{{years, "2006"}, {months, "01"}, {days, "02"}} {
		for _, letters := range part.letters.Members() {
			// Two letters stand for the last two digits of a year.
			pairs = append(pairs, letters, part.layout[max(0, len(part.layout)-len(letters)):])
		}
	}
	return strings.NewReplacer(append(pairs, "t", "T")...).Replace(found)
}

// moment returns the class of moment that a field asks for, or "".
func (f field) moment() string {
	const (
		dayWords      lang.List = "argument.date.day"
		clockWords    lang.List = "argument.date.clock"
		instantWords  lang.List = "argument.date.instant"
		headWords     lang.List = "argument.date.day-as-head"
		notClockWords lang.List = "argument.date.not-clock"
		atWords       lang.List = "argument.date.at"
		calledWords   lang.List = "argument.date.called"
	)
	if !f.takesText() || isID(f.words) && f.format == "" || f.controlled() {
		return ""
	}
	layout, said := layoutIn(f.description), lang.Fold(f.description)
	// In Portuguese "data" is a date. In English it is not, and its description does not use the word that way.
	date := dayWords.Any(f.words) || dayWords.Has(f.key) ||
		headWords.Any(f.words) && (len(f.words) > 1 && headWords.Has(f.words[0]) || dateOf().MatchString(said))
	hour := clockWords.Any(f.words) && !notClockWords.Any(f.words)
	switch {
	case f.format == "date", f.format == "month", f.format == "week", f.takesOnly("2030-01-16"), f.takesOnly("2030-W03"):
		return day
	case f.format == "time", f.takesOnly("14:00"):
		return clock
	case f.format == "date-time", f.format == "datetime-local", f.takesOnly("2030-01-16T14:00"):
		return instant
	case instantWords.Any(f.words), date && hour, strings.Contains(layout, "02") && strings.Contains(layout, "04"):
		return instant
	case strings.Contains(layout, "04"):
		return clock
	case date || layout != "":
		return day
	case strings.Contains(said, "iso") && (hour || strings.Contains(said, "8601")),
		len(f.words) > 1 && atWords.Has(f.words[len(f.words)-1]):
		return instant
	case hour:
		return clock
	case calledWords.Any(first(words(said), 4)):
		return day
	}
	return ""
}

// takesOnly reports whether a field's pattern is made for a moment like the given one, and not for any such characters.
func (f field) takesOnly(moment string) bool {
	return len(f.patterns) > 0 && f.patterns[0].matches(moment) && !f.patterns[0].matches(moment[1:]+"00")
}

func layouts(class string) []string {
	switch class {
	case clock:
		return []string{"15:04", time.TimeOnly, "3:04 PM", "03:04 PM"}
	case instant:
		return []string{time.RFC3339, "2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02 15:04", "2006-01-02T15:04:05.000Z"}
	}
	return []string{time.DateOnly, "02/01/2006", "2006-01-02T15:04", time.RFC3339, "20060102", "2006-01", "01/06"}
}

// moments returns made-up values for a date or a time, in the first layout that the field accepts.
// Every start comes before every end. What is booked falls on a weekday; what is searched spans a month, then years.
func (g *generator) moments(f field, class, layout string) []any {
	today := time.Date(g.now.Year(), g.now.Month(), g.now.Day(), 14, 0, 0, 0, time.UTC)
	wednesday := 7 + int(time.Wednesday-today.Weekday()+7)%7
	days, hours := []int{wednesday, 1}, []time.Duration{0, -4}
	switch ends := endWords.Any(f.words); {
	case birthWords.Any(f.words):
		today, days = time.Date(1990, time.May, 15, 14, 0, 0, 0, time.UTC), []int{0}
	case layout == "01/06" || layout == "01/2006":
		days = []int{800}
	case ends && g.reads:
		days, hours = []int{30, 365}, []time.Duration{6, 8}
	case ends && class == day:
		days = []int{wednesday + 2, wednesday + 7}
	case ends:
		days, hours = []int{wednesday, wednesday}, []time.Duration{1, 2}
	case g.reads && startWords.Any(f.words):
		days, hours = []int{1, -365}, []time.Duration{-6, -8}
	}
	var values []any
	for i, n := range days {
		at := today.AddDate(0, 0, n).Add(hours[i] * time.Hour)
		if text := f.written(at, append([]string{layout}, layouts(class)...)); text != "" {
			values = append(values, text)
		}
	}
	return values
}

// written returns a moment in the first layout that the field accepts, or else as a week, for which Go has no layout.
func (f field) written(at time.Time, layouts []string) string {
	for _, layout := range layouts {
		if text := at.Format(layout); text != "" && f.accepts(text) {
			return text
		}
	}
	year, week := at.ISOWeek()
	if text := fmt.Sprintf("%d-W%02d", year, week); f.accepts(text) {
		return text
	}
	return ""
}

// upcoming reports whether a harvested value is no moment, or one that can still be booked.
func (g *generator) upcoming(e *entry) bool {
	const stamps lang.List = "argument.date.stamp"
	return !isMoment(e.class) || !stamps.Any(e.owner) && (e.class == clock || g.reads || e.text[:10] > g.now.Format(time.DateOnly))
}

// orderMoments moves an end that does not come after its start, as when the start was harvested.
func orderMoments(row map[string]any, fields []slot) {
	for _, end := range fields {
		if !isMoment(end.class) || !endWords.Any(end.words) {
			continue
		}
		for _, start := range fields {
			from, _ := row[start.name].(string)
			to, _ := row[end.name].(string)
			if start.class != end.class || endWords.Any(start.words) || to == "" {
				continue
			}
			for _, layout := range layouts(end.class) {
				a, errFrom := time.Parse(layout, from)
				b, errTo := time.Parse(layout, to)
				if errFrom == nil && errTo == nil && !b.After(a) {
					step := time.Hour
					if end.class == day {
						step *= 48
					}
					row[end.name] = a.Add(step).Format(layout)
					break
				}
			}
		}
	}
}
