package semilinear

// Grammar is a context-free grammar whose terminals are only counted. Its symbols are the numbers below Symbols.
type Grammar struct {
	Symbols int
	Rules   []Rule
}

// Rule rewrites a symbol to some terminals, counted by axis, and some symbols.
type Rule struct {
	Head  int
	Yield Vector
	Body  []int
}

// Symbol adds a symbol.
func (g *Grammar) Symbol() int {
	g.Symbols++
	return g.Symbols - 1
}

// Add adds a rule, and returns its position in Rules.
func (g *Grammar) Add(head int, yield Vector, body ...int) int {
	g.Rules = append(g.Rules, Rule{head, yield, body})
	return len(g.Rules) - 1
}

// Derivation is a tree of rules. Equal subtrees may be shared.
type Derivation struct {
	Rule     int
	Children []*Derivation // one for each symbol of the rule's body
}

// derivations returns, by symbol, a lowest derivation that uses only the admitted rules, or nil.
func (g *Grammar) derivations(admit func(Rule) bool) []*Derivation {
	found := make([]*Derivation, g.Symbols)
	missing := make([]int, len(g.Rules))
	users := make([][]int, g.Symbols)
	var ready []int
	for r, rule := range g.Rules {
		if !admit(rule) {
			continue
		}
		if missing[r] = len(rule.Body); missing[r] == 0 {
			ready = append(ready, r)
		}
		for _, symbol := range rule.Body {
			users[symbol] = append(users[symbol], r)
		}
	}
	for ; len(ready) > 0; ready = ready[1:] {
		rule := g.Rules[ready[0]]
		if found[rule.Head] != nil {
			continue
		}
		found[rule.Head] = g.apply(ready[0], found)
		for _, r := range users[rule.Head] {
			if missing[r]--; missing[r] == 0 {
				ready = append(ready, r)
			}
		}
	}
	return found
}

// apply returns the derivation that starts with a rule, and goes on as a table says for each symbol.
func (g *Grammar) apply(rule int, table []*Derivation) *Derivation {
	d := &Derivation{Rule: rule}
	for _, symbol := range g.Rules[rule].Body {
		d.Children = append(d.Children, table[symbol])
	}
	return d
}
