package lang

import "slices"

// Stake is the kind of consequence that a word names.
type Stake string

// The stakes.
const (
	// Commitment is money, a promise, or reaching other people.
	Commitment  Stake = "commitment"
	Destruction Stake = "destruction"
	// Entry is who gets in, and where money goes.
	Entry Stake = "access"
	// Upkeep is deploying, restarting and the like.
	Upkeep Stake = "operations"
)

// Intent is what a tool's words say that it does.
type Intent struct {
	// Phrase is its name. Where that has no verb, the verb is the one that opens its description.
	Phrase
	// Stake is raised by a change of its kind anywhere, and ServerStake only by one that reaches a server.
	Stake, ServerStake Stake
	// Named is set when the name alone raises Stake.
	Named bool
	// Holds is set when it speaks of a cart or the like, and Views when it speaks of what is on the screen.
	Holds, Views bool
}

// Light reports whether the verb is known to do little.
func (i Intent) Light() bool {
	switch i.Class {
	case Show, Create, Edit, Remove:
		return true
	case Destroy, Guard, Operate, Commit, Act:
		return i.Holds || i.Views || i.Is(light) || i.Objects.Has(Figure)
	}
	return false
}

// stakes returns what a verb with its objects raises anywhere, and on a server. Context holds the words around them.
func (p Phrase) stakes(context Words) (anywhere, onServer Stake) {
	objects := p.Objects
	view := objects.Has(View) && !objects.Has(Deal, Record, Dispatch, Access)
	working := objects.Has(Holding) || view
	creates := p.Class == Create || p.Is(light)
	switch {
	case !p.Writes():
		return "", ""
	case p.Class == Act:
		return Commitment, ""
	case p.Class == Destroy && (working || objects.Has(Mode)):
		return "", ""
	case p.Class == Destroy:
		return Destruction, ""
	case p.Class == Guard && !objects.Has(Figure, View):
		return Entry, ""
	case p.Class == Operate && objects.Has(Machine):
		return Upkeep, ""
	case p.Class == Operate && !working:
		return "", Upkeep
	case p.Class == Commit && !working && (objects.Has(Deal) || objects.Has(Dispatch) && !creates):
		return Commitment, ""
	case p.Class == Remove && !working && len(objects) > 0 && objects[len(objects)-1:].Has(Deal, Record, Dispatch) && !objects[len(objects)-1:].Has(Screen):
		return Destruction, ""
	case view || objects.Has(Figure):
		return "", ""
	case creates && objects.Has(Delivered) && !working:
		return "", Commitment
	case creates && objects.Has(Access, AccessOnServer):
		return "", Entry
	case creates:
		return "", ""
	case objects.Has(Access, Guard), objects.Has(AccessOnServer, Identity) && context.Has(Account) && !working:
		return Entry, ""
	case objects.Has(AccessOnServer) && !working, len(objects) == 1 && objects.Has(Identity):
		return "", Entry
	}
	return "", ""
}

// Of reads a tool's name and description.
func Of(name, description string) Intent {
	sentence := firstSentence(description)
	context := Split(name + " " + sentence)
	intent := named(name, context)
	said := clauses(sentence)
	var opening Phrase
	if len(said) > 0 {
		opening = said[0].verbAt(0, true)
	}
	// Where the description takes the name's first word for the verb, the "order" of "ripen_order" is a noun.
	if words := Split(name); intent.Lead == 1 && intent.Is(NounToo) && len(said) > 0 && slices.Contains(singulars(said[0][0]), words[0]) && table().classes[words[0]] == nil {
		intent = Intent{Phrase: Phrase{Objects: words}, Holds: intent.Holds}
	}
	permanent := Split(description).Has(Permanent)
	switch removes := intent.Class == Destroy || intent.Class == Remove; {
	case removes && permanent && !intent.Holds, Split(sentence).Has(Permanent) && intent.Class != Read && !intent.Holds && !intent.Objects.Has(View, Mode):
		if intent.Stake == "" {
			intent.Stake = Destruction
		}
		intent.Views = false
		return intent
	case removes && !intent.Objects.Has(Deal, Record) && Split(sentence).Has(Holding):
		return Intent{Phrase: intent.Phrase, Holds: true}
	case intent.contradictedBy(opening):
		intent = Intent{Phrase: Phrase{Class: opening.Class, Verb: opening.Verb, Objects: Split(name)}, Views: opening.Class == Show}
	case intent.Named, intent.Class == Read, removes && intent.Views:
		return intent
	case intent.Class == "" && opening.Class != Read:
		intent.Class, intent.Verb = opening.Class, opening.Verb
	}
	for _, clause := range said {
		intent.hear(clause.verbAt(0, true), context, permanent)
	}
	return intent
}

// contradictedBy reports whether the description's verb shows that of the name to be a noun, or to mean less:
// "order_results" sorts, "refund_policy" reads, and "confirm_order" may only close a view.
func (i Intent) contradictedBy(opening Phrase) bool {
	if !i.Named || len(i.Objects) == 0 {
		return false
	}
	quiet := opening.Class == Show || opening.Class == Read
	return opening.Class == Show && i.Class == Commit || quiet && i.Is(NounToo)
}

// hear adds what a clause of the description says.
func (i *Intent) hear(clause Phrase, context Words, permanent bool) {
	const reach = 6
	clause.Objects = clause.Objects[:min(len(clause.Objects), reach)]
	i.Holds = i.Holds || clause.Objects.Has(Holding)
	stake, onServer := clause.stakes(context)
	// A name that plainly adds or edits is believed over a description that speaks of deleting or sending in passing.
	plain := i.Class == Create || i.Class == Edit && (stake != Destruction || !permanent)
	inPassing := plain && stake != Entry && (clause.Class != Act || !context.Has(Deal, Dispatch))
	if stake != "" && i.Stake == "" && clause.Class != Remove && !inPassing {
		i.Stake = stake
	}
	if i.ServerStake == "" && !i.Holds {
		i.ServerStake = onServer
	}
}

// named reads a name alone. In "find_and_book" the verb that weighs is the tool's own.
func named(name string, context Words) Intent {
	intent := Intent{Phrase: Parse(name)}
	intent.Stake, intent.ServerStake = intent.stakes(context)
	if parts := clauses(name); len(parts) > 1 {
		for _, clause := range parts {
			other := clause.verbAt(0, false)
			if stake, _ := other.stakes(context); intent.Stake == "" && stake != "" {
				intent.Phrase, intent.Stake = other, stake
			}
		}
	}
	intent.Named, intent.Holds = intent.Stake != "", intent.Objects.Has(Holding)
	onScreen := intent.Objects.Has(View, Mode) || intent.Class == Show || intent.Objects.Has(Screen) && intent.Class != Destroy
	intent.Views = onScreen && !intent.Objects.Has(Holding, Deal)
	return intent
}
