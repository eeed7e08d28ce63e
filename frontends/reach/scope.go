package reach

// scope holds the variables that are visible at a point of the text.
type scope struct {
	visible  map[string]*variable
	declared []declaration // innermost last
}

type declaration struct {
	variable *variable
	hides    *variable
}

func (s *scope) declare(v *variable) {
	if s.visible == nil {
		s.visible = map[string]*variable{}
	}
	s.declared = append(s.declared, declaration{v, s.visible[v.name]})
	s.visible[v.name] = v
}

// forget drops all but the first count declarations.
func (s *scope) forget(count int) {
	for i := len(s.declared) - 1; i >= count; i-- {
		s.visible[s.declared[i].variable.name] = s.declared[i].hides
	}
	s.declared = s.declared[:count]
}

// words yields every word that can start an expression here.
func (s *scope) words(yield func(string) bool) {
	var words []string
	for _, d := range s.declared {
		words = append(words, d.variable.name)
	}
	for _, set := range predefinedSets {
		words = append(words, set.name)
	}
	for _, k := range keywords {
		words = append(words, k.word)
	}
	for _, o := range operators {
		words = append(words, o.name)
	}
	for _, word := range words {
		if inWord(word[0]) && !yield(word) {
			return
		}
	}
}
