package rules

import (
	"strings"
	"unicode"

	"github.com/org/webmcp-check/checks/internal/lang"
)

// The words by which a visitor's post is known.
const (
	// postAuthors name a post's writer. postNames do so only where something else says that the record is a post.
	postAuthors lang.List = "post.author"
	postNames   lang.List = "post.name"
	// postRoles may say that the writer is one of the house.
	postRoles lang.List = "post.role"
	// houseWriters are no strangers: the site, the agent and the person.
	houseWriters lang.List = "post.house"
	// postOpinions are by nature a visitor's. postBodies may be anyone's text, and postBoards are where visitors write.
	postOpinions lang.List = "post.opinion"
	postBodies   lang.List = "post.body"
	postBoards   lang.List = "post.board"
	// postExcerpts hold a post's text only beside its writer, and postSubjects make a record a letter.
	postExcerpts lang.List = "post.excerpt"
	postSubjects lang.List = "post.subject"
	// postCases are what people file with a site, which gives each one of postStatuses. What has prices is for sale.
	postCases    lang.List = "post.case"
	postStatuses lang.List = "post.status"
	prices       lang.List = "post.price"
	// postRatings speak for a post, and articleTitles for an article of the site's own.
	postRatings   lang.List = "post.rating"
	articleTitles lang.List = "post.title"
	// These make the sentence with which a site brings in a post: "Our customer says that".
	postWriters    lang.List = "post.writer"
	reportingVerbs lang.List = "post.reporting"
	conjunctions   lang.List = "post.conjunction"
)

// fieldName returns a key as the lists write it, folded and joined: "postedby".
func fieldName(key string) string { return strings.Join(lang.SplitProse(key), "") }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
