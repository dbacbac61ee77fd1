package action

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/sethvargo/go-githubactions"

	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

// The runner drops a step's annotations past the tenth of each level, and counts their length in UTF-16 units.
const (
	annotationsPerLevel = 10
	annotationLength    = 4096
)

// annotation is a message that GitHub shows on the run's page and, given a place, in the pull request's diff.
type annotation struct {
	level       rules.Level
	title, text string
	place       record.Place
}

func annotationOf(finding *rules.Finding) annotation {
	lines := []string{finding.Subject + ": " + finding.Message}
	for _, part := range []string{finding.Observed, finding.Fix} {
		if part != "" {
			lines = append(lines, part)
		}
	}
	return annotation{level: finding.Level, title: finding.Rule, text: strings.Join(lines, "\n\n"), place: finding.Place}
}

// annotateAll writes as many new findings as GitHub shows, errors first. The action's own message, if any, always has room.
func (s *Step) annotateAll(findings []rules.Finding, own *annotation) {
	unshown := 0
	for _, level := range []rules.Level{rules.Error, rules.Warning, rules.Note} {
		var batch []annotation
		if own != nil && own.level == level {
			batch = append(batch, *own)
		}
		for i := range findings {
			switch {
			case findings[i].Level != level, findings[i].Known:
			case len(batch) < annotationsPerLevel:
				batch = append(batch, annotationOf(&findings[i]))
			default:
				unshown++
			}
		}
		for i := range batch {
			s.annotate(&batch[i])
		}
	}
	if unshown > 0 {
		s.log("GitHub shows %d annotations of each level. Findings left without one: %d. The SARIF file has them all.",
			annotationsPerLevel, unshown)
	}
}

func (s *Step) annotate(a *annotation) {
	command := githubactions.Command{
		Name:       string(a.level),
		Message:    shorten(s.inert(a.text)),
		Properties: githubactions.CommandProperties{"title": a.title},
	}
	if a.level == rules.Note {
		command.Name = "notice"
	}
	if a.place.File != "" {
		command.Properties["file"] = a.place.File
		command.Properties["line"] = strconv.Itoa(a.place.Line)
		command.Properties["col"] = strconv.Itoa(a.place.Column)
		command.Properties["endColumn"] = strconv.Itoa(a.place.EndColumn)
	}
	s.github.IssueCommand(&command)
}

func (s *Step) log(format string, args ...any) {
	s.github.Infof("%s", s.inert(fmt.Sprintf(format, args...)))
}

// inert keeps the lines of a text, which may quote a server or a start command, and takes out the token.
func (s *Step) inert(text string) string {
	if token := s.token(); token != "" {
		text = strings.ReplaceAll(text, token, "***")
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = record.Inert(line)
	}
	return strings.Join(lines, "\n")
}

func shorten(text string) string {
	units := utf16.Encode([]rune(text))
	if len(units) <= annotationLength {
		return text
	}
	// A cut through a surrogate pair decodes to the replacement character.
	return strings.TrimSuffix(string(utf16.Decode(units[:annotationLength-1])), "\uFFFD") + "…"
}
