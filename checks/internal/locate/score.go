package locate

import (
	"cmp"
	"slices"

	"github.com/org/webmcp-check/checks/record"
)

// A candidate's score is the sum of one weight for its spelling, and of those below that apply.
const (
	// How the line spells the name.
	asFormName     = 90 // toolname="x"
	asRegistered   = 65 // registerTool('x', …)
	asComputed     = 55 // name: `read_${kind}`, name: READ
	asHandedOver   = 52 // const x = …, for useTools({ x })
	asDescribed    = 50 // no name, but the description
	asRoute        = 48 // the handler in api/cart/route.ts
	asName         = 45 // name: 'x'
	asArgument     = 45 // make('x', …), ['x', handler]
	asExport       = 45 // export function x
	asKey          = 35 // x: …
	asConstant     = 33 // const READ = 'x'
	asFile         = 32 // the export of tools/x.ts
	asFunction     = 30 // function x
	asShorthand    = 28 // useTools({ x }), where x comes from elsewhere
	asListed       = 15 // ['w', 'x'], case 'x':
	asStackFrame   = 12 // a line that the registration went through
	asAnyName      = 6  // name: anything
	asRegistration = 1  // modelContext.registerTool(anything)

	// What stands around it.
	toolMembers      = 45
	someMembers      = 25
	wholeDescription = 35
	halfDescription  = 15 // for each of its two ends
	descriptionNear  = 10 // elsewhere in the file
	otherKind        = -40
	insideString     = -25

	// What the file is.
	loadedByItsPage = 30
	loadedBySite    = 20
	perFolderAway   = -3
	outsideProject  = -35
	serverFile      = -35
	sampleFile      = -45
	builtFile       = -70
	manifestFile    = -75

	// What the browser saw.
	holdsExecute = 28
	holdsFrame   = 25
	sameFile     = 8

	// certain is the least weight, the file's aside, at which a line is surely a definition of the tool.
	certain = 85
)

// maxCandidates is how many a target keeps.
const maxCandidates = 16

// candidate is a line on which a target may land. It holds nothing else of its file, which can thus be freed.
type candidate struct {
	place record.Place
	// weight is that of the text alone, and score adds the rest.
	weight, score int
	// firstLine and lastLine enclose the definition.
	firstLine, lastLine int
	hints               []string
	// constant is the variable or key to which the line assigns the name.
	constant string
	built    bool
}

// better orders candidates, the best first. The order is total, so that it never depends on which file was read first.
func better(a, b candidate) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.place.File, b.place.File),
		cmp.Compare(a.place.Line, b.place.Line), cmp.Compare(a.place.Column, b.place.Column))
}

// keep adds an item to a sorted list of at most limit.
func keep[T any](list []T, item T, limit int, order func(a, b T) int) []T {
	i, _ := slices.BinarySearchFunc(list, item, order)
	list = slices.Insert(list, i, item)
	return list[:min(len(list), limit)]
}
