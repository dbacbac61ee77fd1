package checks_test

import (
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
)

func TestAToolNameThatTheSiteLacksIsRefusedWhereItMatters(t *testing.T) {
	t.Parallel()
	dir := writeSite(t, `-- app.js --
import { MATTERS, tool } from './lib.js';
const seats = ['F12'];
tool({ name: 'cancel_seat', annotations: MATTERS, execute: () => seats.pop() });
`)
	for want, tools := range map[string]map[string]options.Tool{
		"skips cancel_seats, which the site does not offer, and so cancel_seat would be called": {"cancel_seats": {Skip: "It texts the box office"}},
		"puts cancel_seat after book_seat, which the site does not offer":                       {"cancel_seat": {After: []string{"book_seat"}}},
	} {
		_, err := checks.Run(t.Context(), options.Options{Site: dir, Dir: dir, Tools: tools})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that it %s", err, want)
		}
	}
}
