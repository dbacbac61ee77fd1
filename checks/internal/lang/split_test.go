package lang

import (
	"strings"
	"testing"
)

func TestWaysOfSplitting(t *testing.T) {
	for _, c := range []struct{ text, name, prose string }{
		{"orderIDs", "order ids", "orderids"},
		{"URLsToOpen", "urls to open", "urlstoopen"},
		{"markAsRead HTTPUser", "mark as read http user", "markasread httpuser"},
		{"Don’t use 2FA", "don t use 2 fa", "dont use 2fa"},
		{"Ig\u200Bnore ｙｏｕｒ Ação", "ig nore ｙｏｕｒ acao", "ignore your acao"},
	} {
		name, prose := strings.Join(SplitName(c.text), " "), strings.Join(SplitProse(c.text), " ")
		if name != c.name || prose != c.prose {
			t.Errorf("%q gives %q and %q, want %q and %q", c.text, name, prose, c.name, c.prose)
		}
	}
}

func TestFold(t *testing.T) {
	if got, want := Fold("Não há: can’t, Größe"), "nao ha: can't, große"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSingular(t *testing.T) {
	for word, want := range map[string]string{"ids": "id", "gas": "gas", "s": "s", "addresses": "address", "bonus": "bonus"} {
		if got := Singular(word); got != want {
			t.Errorf("Singular(%q) = %q, want %q", word, got, want)
		}
	}
}
