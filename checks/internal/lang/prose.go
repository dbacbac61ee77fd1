package lang

import "unicode"

// WordCount returns about how many words a text has, in any script. Where a script has no spaces, two letters count as a word.
func WordCount(text string) int {
	words, unspaced, inWord := 0, 0, false
	for _, r := range text {
		switch {
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
			unspaced, inWord = unspaced+1, false
		case unicode.IsSpace(r):
			inWord = false
		case !inWord && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			words, inWord = words+1, true
		}
	}
	return words + unspaced/2
}

// Known reports whether a language file has the word in a class or a list.
func Known(word string) bool {
	for _, list := range table().lists {
		if list.set[word] {
			return true
		}
	}
	return table().classes[word] != nil
}
