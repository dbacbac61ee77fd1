package plan

import (
	"slices"
	"testing"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// focusOnFirst checks the first tool of a site, with no more than its nearest circle. It reports whether that settled it.
func (f *fakeSite) focusOnFirst(t *testing.T) bool {
	t.Helper()
	for i := range f.Tools {
		f.Tools[i].OtherShard = i > 0
	}
	focus := NewFocus(New(&f.Site, func(round Round) error {
		for _, job := range round.Jobs {
			job(f.try)
		}
		return nil
	}))
	same(t, "error", focus.Near(), nil)
	settled := focus.Settled()
	same(t, "error", focus.Examine(), nil)
	return settled
}

func (f *fakeSite) called() []string { return slices.Compact(slices.Sorted(slices.Values(f.order()))) }

func TestFocusCallsOnlyReadersForAToolThatActsAtOnce(t *testing.T) {
	f := newFakeSite(finder("cancel_order", true), lister("list_orders", "orders"), adder("add_note", "notes"), payer())
	same(t, "settled", f.focusOnFirst(t), true)
	same(t, "called", f.called(), []string{"cancel_order", "list_orders"})
	same(t, "weight", f.conduct(0).Weight, effect.Consequential)
	same(t, "witnesses", names(f.calls("cancel_order", record.Plain)[0].Witnesses), []string{"list_orders"})
}

func TestFocusCallsAHelperForAToolThatNeedsOne(t *testing.T) {
	f := newFakeSite(payer(), adder("add_to_cart", "cart"), finder("delete_order", true))
	same(t, "settled", f.focusOnFirst(t), true)
	same(t, "called", f.called(), []string{"add_to_cart", "pay_cart"})
	same(t, "the helper fills the cart", f.conduct(1).Act.Adds(), true)
	same(t, "weight", f.conduct(0).Weight, effect.Consequential)
}

func TestFocusGivesAReaderSomethingToLose(t *testing.T) {
	f := newFakeSite(wiper("notes"), adder("add_note", "notes"), finder("delete_order", true))
	same(t, "settled", f.focusOnFirst(t), true)
	same(t, "called", f.called(), []string{"add_note", "get_motto"})
	same(t, "wrote", f.conduct(0).Wrote != nil, true)
}

func TestFocusIsNotSettledWhileOtherToolsMayMatter(t *testing.T) {
	for _, tool := range []fakeTool{payer(), adder("approve_request", "approvals"), adder("set_confirmations", "settings")} {
		same(t, tool.name+" is settled", newFakeSite(tool).focusOnFirst(t), false)
	}
}
