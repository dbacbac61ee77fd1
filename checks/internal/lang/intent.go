package lang

import (
	"slices"
	"strings"
)

var verbClasses = []Class{Destroy, Act, Remove, Commit, Create, Edit, Show, Read}

func verbClass(forms ...string) Class {
	for _, form := range forms {
		for _, class := range verbClasses {
			if is(form, class) {
				return class
			}
		}
	}
	return ""
}

// verbAt returns the class of the verb that starts at index, and the words after it. Inflected allows "Books", "Paga".
func (w Words) verbAt(index int, inflected bool) (Class, Words) {
	forms := []string{w[index]}
	if inflected {
		forms = append(singulars(w[index]), stems(w[index], verbEndings)...)
	}
	if index+1 < len(w) {
		for _, form := range forms {
			// "Returns order" tells of an output, where "return order" sends goods back.
			if class := verbClass(form + "_" + w[index+1]); class != "" && (form != "return" || !inflected) {
				return class, w[index+2:]
			}
		}
	}
	return verbClass(forms...), w[index+1:]
}

// Intent is what a tool's words say that it does.
type Intent struct {
	// Verb is the class of the name's own verb, if it has one.
	Verb Class
	// Named is set when the name alone weighs as consequential, and Consequential when it or the description does.
	Named, Consequential bool
	// Destroys is set when what weighs is a deletion, and Working when the words speak of working state.
	Destroys, Working bool
	// Views is set when the name speaks only of what is on the screen, and Fills when it speaks of a cart or the like.
	Views, Fills bool
}

// Verb returns the class of a name's own verb, and the name's other words.
func Verb(name string) (Class, Words) {
	all := Split(name)
	for index := range all {
		class, after := all.verbAt(index, false)
		if class == "" {
			continue
		}
		// In "order_status" and "post_delete" the first word is a noun.
		if class == Act && len(after) > 0 && mayBeNoun(all[index]) {
			if last, _ := all.verbAt(len(all)-1, false); last != "" && last != Act && (len(after) == 1 || last == Read) && last != Show {
				return last, all[:len(all)-1]
			}
		}
		return class, slices.Concat(all[:index], after)
	}
	return "", all
}

// weighs reports whether a verb with these objects is consequential.
func weighs(verb Class, objects Words, creates bool) bool {
	working := objects.Has(Holding) || objects.Has(View) && !objects.Has(Deal, Record, Dispatch)
	switch verb {
	case Act:
		return true
	case Destroy:
		return !working
	case Remove:
		return !working && len(objects) > 0 && objects[len(objects)-1:].Has(Deal, Record, Dispatch) && !slices.Contains(objects, "from")
	case Commit:
		return !working && (objects.Has(Deal) || objects.Has(Dispatch) && !creates)
	}
	return false
}

// Of reads a tool's name and description.
func Of(name, description string) Intent {
	intent, objects := named(name)
	sentence := firstSentence(description)
	said, permanent := clauses(sentence), Split(description).Has(Permanent)
	var opening Class
	if len(said) > 0 {
		opening, _ = said[0].verbAt(0, true)
	}
	switch {
	case intent.Destroys && permanent && !objects.Has(Holding), Split(sentence).Has(Permanent) && intent.Verb != Read && !objects.Has(Holding, View):
		intent.Consequential, intent.Working, intent.Views = true, false, false
		return intent
	case intent.Destroys && !objects.Has(Deal, Record) && Split(sentence).Has(Holding):
		return Intent{Verb: intent.Verb, Working: true}
	// "order_results" sorts, "refund_policy" reads, and "confirm_order" may only close a view.
	case intent.Named && len(objects) > 0 && (opening == Show && intent.Verb == Commit || (opening == Show || opening == Read) && mayBeNoun(Split(name)[0])):
		intent = Intent{Verb: opening, Working: opening == Show}
	case intent.Named, intent.Verb == Read, intent.Destroys && intent.Views:
		return intent
	}
	for _, clause := range said {
		class, after := clause.verbAt(0, true)
		after = after[:min(len(after), 5)]
		// A name that plainly adds or edits is believed over a description that speaks of deleting or sending in passing.
		plain := intent.Verb == Create || intent.Verb == Edit && (class != Destroy || !permanent)
		if weighs(class, after, isCreation(clause[0])) && class != Remove && (!plain || class == Act && Split(sentence).Has(Deal, Dispatch)) {
			intent.Consequential, intent.Destroys = true, class == Destroy
		}
		intent.Working = intent.Working || after.Has(Holding)
	}
	return intent
}

// named reads a name alone, and returns its objects too. In "find_and_book" the verb that weighs is the tool's own.
func named(name string) (Intent, Words) {
	verb, objects := Verb(name)
	creates := slices.ContainsFunc(Split(name), isCreation)
	for _, clause := range clauses(name) {
		if class, after := clause.verbAt(0, false); verb != class && len(clause) < len(Split(name)) && !weighs(verb, objects, creates) && weighs(class, after, creates) {
			verb, objects = class, after
		}
	}
	intent := Intent{Verb: verb, Named: weighs(verb, objects, creates), Destroys: verb == Destroy || verb == Remove, Fills: objects.Has(Holding)}
	intent.Consequential = intent.Named
	intent.Working = intent.Fills || objects.Has(View) || verb == Show || objects.Has(Screen) && verb != Destroy
	intent.Views = intent.Working && !objects.Has(Holding, Deal)
	return intent, objects
}

func mayBeNoun(word string) bool { return word == "book" || Words{word}.Has(Deal, Dispatch) }

func isCreation(word string) bool {
	return slices.ContainsFunc([]string{"create", "cria", "crea"}, func(stem string) bool { return strings.HasPrefix(word, stem) })
}

func firstSentence(text string) string {
	for _, end := range []string{". ", "\n", "; ", " - ", " — ", "("} {
		text, _, _ = strings.Cut(text, end)
	}
	return text
}

// clauses splits a sentence where another verb of the same subject may start, and drops adverbs before the verbs.
func clauses(sentence string) []Words {
	var all []Words
	var clause Words
	for _, word := range append(Split(sentence), "and") {
		switch {
		case slices.Contains([]string{"and", "then", "e", "y"}, word):
			// After "where the person can", the verbs are someone else's.
			if len(clause) > 0 {
				all = append(all, clause)
			}
			if clause.Has(handover) {
				return all
			}
			clause = nil
		case len(clause) > 0 || !strings.HasSuffix(word, "mente") && (!strings.HasSuffix(word, "ly") || verbClass(word) != ""):
			clause = append(clause, word)
		}
	}
	return all
}
