package lang

var (
	failureStart = Pattern(`^\W*(?:{phrase.error}\b(?:\s*[:\-–—!.\d]|$| {phrase.after-error}\b)|❌|` +
		`{phrase.do-first}\W*$|{phrase.failure-start}\b)`)
	failureWords = Pattern(`\b{phrase.failure}\b`)
	successStart = Pattern(`^\W*{phrase.success-start}\b|{phrase.success}`)
)

// OpensWithFailure reports whether a sentence starts as an error message does.
func OpensWithFailure(sentence string) bool { return failureStart().MatchString(Fold(sentence)) }

// Complains reports whether a sentence says that something could not be done.
func Complains(sentence string) bool {
	folded := Fold(sentence)
	return failureStart().MatchString(folded) || failureWords().MatchString(folded) && !successStart().MatchString(folded)
}
