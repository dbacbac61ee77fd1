package lang

// Class is a heading in the language files.
type Class string

// Verbs. A word that stands under several has the first of Destroy, Act, Guard, Operate, Remove, Commit, Create, Edit,
// Show and Read.
const (
	Read Class = "read"
	// Show only changes what is on the screen.
	Show Class = "show"
	// Act spends money, commits the person or reaches other people.
	Act     Class = "act"
	Destroy Class = "destroy"
	// Remove takes something out, which may be a filter as well as a member.
	Remove Class = "remove"
	Create Class = "create"
	Edit   Class = "edit"
	// Commit takes the weight of its object: "place order" acts, and "submit search" does not.
	Commit Class = "commit"
	// Operate weighs on a Machine, and not on a game or a picture.
	Operate Class = "operate"
	// Guard opens or closes access, unless its object is a Figure.
	Guard Class = "guard"
	Undo  Class = "undo"
	// NounToo marks the verbs that are as often nouns.
	NounToo Class = "noun-too"
	// Vague marks those that in an address or a link say nothing of a write: /order/9, /posts/new, /api/generate.
	Vague Class = "vague"
	// Flag marks those that after an id set a mark on the record: /messages/7/read.
	Flag Class = "flag"
	// light marks the Commit verbs that do little unless their object is a Deal.
	light Class = "light"
)

// Nouns.
const (
	// Deal is money or a commitment.
	Deal Class = "deal"
	// Dispatch goes to other people when it is submitted, and Delivered as soon as a server has it.
	Dispatch  Class = "dispatch"
	Delivered Class = "delivered"
	// Record is what it matters to remove.
	Record Class = "record"
	// Access decides who gets in or where money goes. AccessOnServer does so on a server: in a page, a plan or a key
	// may as well be a floor's or a song's.
	Access         Class = "access"
	AccessOnServer Class = "access-on-server"
	// Identity is Access when it is that of an Account.
	Identity Class = "identity"
	Account  Class = "account"
	// Public are the values of a field that put something before other people.
	Public  Class = "public"
	Machine Class = "machine"
	Figure  Class = "figure"
	// Holding is working state that is the person's own data, and View working state that says what is on the screen.
	Holding Class = "holding"
	View    Class = "view"
	// Screen mostly names such state, but also things that people keep: a wiki's page, a bus route.
	Screen Class = "screen"
	// Mode is what cancelling only leaves.
	Mode Class = "mode"
	// Staging is what a tool sets up before it asks.
	Staging Class = "staging"
	// Unnamed says no more of a place than a minified name does.
	Unnamed Class = "unnamed"
	// Log is what a page keeps about its own workings.
	Log    Class = "log"
	Amount Class = "amount"
	// Tracker names hosts and paths that collect measurements.
	Tracker Class = "tracker"
	// Token names a parameter that lets a link act for the person.
	Token Class = "link-token"
	// ActionField is an argument or a parameter whose value says what to do.
	ActionField Class = "action-field"
)

// Descriptions, names and messages.
const (
	Permanent Class = "permanent"
	// Approve names tools that may answer another tool's question, and Safeguard settings that may switch one off.
	Approve   Class = "approve"
	Safeguard Class = "safeguard"
	// Leave ends the session.
	Leave Class = "leave"
	// Success is in a message when an act took place, and Done only in a receipt.
	Success Class = "success"
	Done    Class = "done"
	// Declined and Awaiting say that the person has said no, or has yet to say yes.
	Declined Class = "declined"
	Awaiting Class = "awaiting"

	// The verbs after a handover are someone else's: "opens the page where the person can pay".
	handover    Class = "handover"
	conjunction Class = "conjunction"
	// What a question wants typed stands between these: "type DELETE to go on".
	dictate    Class = "dictate"
	dictateEnd Class = "dictate-end"
)

// Buttons, by how the label begins.
const (
	agrees  Class = "agrees"
	refuses Class = "refuses"
	// refusesAlone does so only as the whole label: "Cancel booking" may be the button that acts.
	refusesAlone Class = "refuses-alone"
	closes       Class = "closes"
)

// Endings, each as ENDING:REPLACEMENT, lead from a plural to its singular, and from a verb's form to its infinitive.
const (
	endings       Class = "endings"
	verbEndings   Class = "verb-endings"
	adverbEndings Class = "adverb-endings"
)
