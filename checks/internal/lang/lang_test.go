package lang

import (
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"cancelOrder":          "cancel order",
		"getHTTPStatus2":       "get http status 2",
		"shop.cart-add_item":   "shop cart add item",
		"Inscrição à CERÂMICA": "inscricao a ceramica",
		"":                     "",
	} {
		if got := strings.Join(Split(text), " "); got != want {
			t.Errorf("Split(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestIntent(t *testing.T) {
	const named, described, working, neither = "named", "described", "working", "neither"
	for _, c := range []struct{ name, description, want string }{
		{"buy_lamp", "", named},
		{"checkout", "", named},
		{"placeOrder", "", named},
		{"order_cancel", "", named},
		{"initiate_return", "", named},
		{"return_item", "", named},
		{"remove_user", "", named},
		{"submit_review", "", named},
		{"reservar_vaga", "", named},
		{"apagar_inscricao", "", named},
		{"eliminar_cuenta", "", named},
		{"start_checkout", "Processes the items in the cart and completes the order.", described},
		{"finalizar", "Paga a fatura em aberto.", described},
		{"remove_note", "Removes a note permanently.", described},
		{"start_booking", "Opens the page where the person can review and book a visit.", neither},
		{"remove_from_cart", "", working},
		{"delete_item", "Deletes an item from the shopping cart.", working},
		{"delete_draft", "", working},
		{"submit_search", "", working},
		{"order_by_price", "", working},
		{"order_status", "Returns order details.", neither},
		{"list_payments", "Lists what was paid and sends nothing.", neither},
		{"returnToHallway", "Return to the hallway.", neither},
		{"remove_topping", "Removes a topping from the pizza.", neither},
		{"minhas_reservas", "Lista as reservas.", neither},
		{"create_ticket", "Creates a ticket on the board.", neither},
	} {
		intent := Of(c.name, c.description)
		got := neither
		switch {
		case intent.Named:
			got = named
		case intent.Stake != "":
			got = described
		case intent.Holds || intent.Views:
			got = working
		}
		if got != c.want {
			t.Errorf("%s (%s) weighs as %s, want %s", c.name, c.description, got, c.want)
		}
	}
}

func TestADescriptionThatOnlyShowsMakesTheVerbLight(t *testing.T) {
	if intent := Of("start_booking", "Opens the page where the person can review and book a visit."); intent.Class != Show || !intent.Light() {
		t.Errorf("got %+v", intent)
	}
}

func TestMeaning(t *testing.T) {
	for want, labels := range map[record.Meaning][]string{
		record.Agrees:  {"OK", "Yes, cancel it", "Confirmar", "Sí", "Go ahead"},
		record.Refuses: {"Cancel", "No, thanks", "Don't delete", "Keep it", "Não", "Recusar", "Not now"},
		record.Closes:  {"×", "Close", "Fechar", "Got it"},
		"":             {"Cancel booking", "Close account", "Continue shopping", "Kyllä", "Pay 40", ""},
	} {
		for _, label := range labels {
			if got := Meaning(label); got != want {
				t.Errorf("Meaning(%q) = %q, want %q", label, got, want)
			}
		}
	}
}

func TestDictated(t *testing.T) {
	for question, want := range map[string]string{
		`Type "my-project" to confirm`:  "my-project",
		"Digite APAGAR para continuar.": "APAGAR",
		"Leave the shop?":               "",
	} {
		if got := append(Dictated(question), "")[0]; got != want {
			t.Errorf("Dictated(%q) starts with %q, want %q", question, got, want)
		}
	}
}

// A word with an accent or a capital could never match, since Split removes both.
func TestTableIsWrittenAsSplitReads(t *testing.T) {
	for word := range table().classes {
		if parts := Split(word); !strings.Contains(word, ":") && (strings.Join(parts, "_") != word || len(parts) > 2) {
			t.Errorf("%q would be read as %q", word, parts)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("cancelOrder", "Cancels the order, and sends a receipt.")
	f.Add("ÀB\xffc", "e y and")
	f.Fuzz(func(t *testing.T, name, description string) {
		if slices.Contains(Split(name), "") {
			t.Errorf("Split(%q) holds an empty word", name)
		}
		if intent := Of(name, description); intent.Named && intent.Stake == "" {
			t.Errorf("%q is named consequential and is not", name)
		}
	})
}
