package render

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// subjectsShown bounds the pages, origins or tools that one notice names.
	subjectsShown = 20
	// noticesShown is how many notices stand open; more are folded.
	noticesShown = 4
)

// notices says once what differs only in its subject: the word before a leading colon, or else the first path or URL.
// "/a: It answered 401." and "/b: It answered 401." become "/a, /b: It answered 401."
func (v voice) notices(each []string) []string {
	subject := regexp.MustCompile(`^(\S+): |(?:^| )((?:/|\w+://)\S*?)[,.:]?(?: |$)`)
	type sentence struct{ before, after string }
	var order []sentence
	subjects := map[sentence][]string{}
	for _, notice := range each {
		start, end := 0, 0
		if at := subject.FindStringSubmatchIndex(notice); at != nil {
			start, end = max(at[2], at[4]), max(at[3], at[5])
		}
		around := sentence{notice[:start], notice[end:]}
		if subjects[around] == nil {
			order = append(order, around)
		}
		subjects[around] = append(subjects[around], notice[start:end])
	}
	merged := make([]string, len(order))
	for i, around := range order {
		names := subjects[around]
		list := strings.Join(names[:min(len(names), subjectsShown)], ", ")
		if rest := len(names) - subjectsShown; rest > 0 {
			list += fmt.Sprintf(v.Say(" and %d more", " e mais %d"), rest)
		}
		merged[i] = around.before + list + around.after
	}
	return merged
}

// foldedNotices heads notices that are too many to stand open, and is "" for a few.
func (v voice) foldedNotices(notices []string) string {
	if len(notices) <= noticesShown {
		return ""
	}
	return fmt.Sprintf(v.Say("What this run did not prove (%d)", "O que esta execução não provou (%d)"), len(notices))
}

// ExpiredCookies is the notice for cookies that the browser drops for their age.
func ExpiredCookies(names []string, lang options.Lang) string {
	return voice(lang).Say("Expired cookies of the storage state were not sent: ",
		"Cookies vencidos do storage-state não foram enviados: ") + record.Inert(strings.Join(names, ", ")) + "."
}

// UnloadedState is the notice for the parts of a storage state that the browser does not get.
func UnloadedState(parts []string, lang options.Lang) string {
	return voice(lang).Say("These parts of the storage state were not loaded: ",
		"Estas partes do storage-state não foram carregadas: ") + record.Inert(strings.Join(parts, ", ")) + "."
}
