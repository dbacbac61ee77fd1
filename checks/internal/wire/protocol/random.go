package protocol

import (
	"regexp"
	"strings"
)

var (
	token = regexp.MustCompile(`^[\w-]+={0,2}$`)
	// wordStart finds the "Ke" of "APIKey", and run then splits "get API Key2" into "get", "API", "Key" and "2".
	wordStart = regexp.MustCompile(`[A-Z][a-z]`)
	run       = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+|\d+`)
	// camelCase matches the start of a name such as "getMyIP", whose words are too short to tell otherwise.
	camelCase        = regexp.MustCompile(`^[a-z]{3,}(?:[A-Z]+[a-z]{2}|[A-Z][a-z][A-Z])[A-Za-z]*(?:\d[A-Za-z]*)?$`)
	consonantCluster = regexp.MustCompile(`(?i)[^aeiouy]{5}`)
)

// tokenShape counts a token's runs of digits or of letters, and the characters in them.
type tokenShape struct {
	runs, numbers   int
	length, inWords int
	isMixedCase     bool
}

func shapeOf(text string) tokenShape {
	shape := tokenShape{isMixedCase: text != strings.ToLower(text) && text != strings.ToUpper(text)}
	for _, part := range run.FindAllString(wordStart.ReplaceAllString(text, " $0"), -1) {
		shape.runs++
		shape.length += len(part)
		switch {
		case part[0] <= '9':
			shape.numbers++
		case len(part) >= 3 && strings.ContainsAny(part, "aeiouyAEIOUY") && !consonantCluster.MatchString(part):
			shape.inWords += len(part)
		}
	}
	return shape
}

// isRandom tells a generated token (a nanoid, a cuid, a ULID) from a name by how little of it can be read as words. It
// errs towards names, since folding a name would hide what it says.
func isRandom(text string) bool {
	if len(text) < 8 || !token.MatchString(text) || camelCase.MatchString(text) {
		return false
	}
	shape, isShort := shapeOf(text), len(text) < 20
	isMostlyWords := shape.inWords*2 > shape.length
	switch {
	case isShort && version.MatchString(text):
		return false
	case shape.isMixedCase && isShort:
		// Random letters change case every two or three characters.
		return shape.length*10 <= shape.runs*26 && !isMostlyWords
	case shape.isMixedCase:
		return shape.length*10 <= shape.runs*32 || !isMostlyWords
	case strings.ContainsAny(text, "-_"):
		return !isShort && shape.numbers >= 3 && shape.inWords*3 < shape.length
	}
	return shape.numbers >= 2 || shape.numbers == 1 && !isMostlyWords && (!isShort || shape.inWords == 0)
}
