package plan

// goOnward makes those of a tool's later trials that can start from the page as its act has just left it, which saves
// each a load.
func (w *session) goOnward(s *subject) {
	if s.Tool.OtherShard || s.stuck() {
		return
	}
	if way := s.works(); way != nil && way.Key() == w.ahead {
		w.askAgain(s)
		w.undoButtons(s)
	}
	w.tryMarkupOnward(s)
}
