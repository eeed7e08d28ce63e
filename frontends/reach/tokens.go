package reach

import "github.com/reachsat/reachsat/frontends/source"

// dialect tells the two languages apart.
type dialect uint8

const (
	reachDialect dialect = iota
	assertionDialect
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenWord
	tokenInteger
	tokenString
	tokenState // a run of $, @ or '
	tokenNot
	tokenHash
	tokenTimes
	tokenDivide
	tokenModulo
	tokenPlus
	tokenMinus
	tokenBackslash
	tokenIn
	tokenEqual
	tokenUnequal
	tokenLess
	tokenAtMost
	tokenGreater
	tokenAtLeast
	tokenAnd
	tokenXor
	tokenOr
	tokenImplies
	tokenIff
	tokenQuestion
	tokenColon
	tokenComma
	tokenDots
	tokenSuchThat
	tokenOpenParen
	tokenCloseParen
	tokenOpenBracket
	tokenCloseBracket
	tokenOpenBrace
	tokenCloseBrace
	tokenKinds
)

// symbols spells the tokens that have one spelling, in each dialect.
var symbols = [...][tokenKinds]string{
	reachDialect: {
		tokenNot: "~", tokenHash: "#", tokenTimes: "*", tokenDivide: "/", tokenModulo: "%",
		tokenPlus: "+", tokenMinus: "-", tokenBackslash: `\`, tokenIn: "in",
		tokenEqual: "=", tokenUnequal: "!=", tokenLess: "<", tokenAtMost: "<=", tokenGreater: ">", tokenAtLeast: ">=",
		tokenAnd: "&", tokenXor: "^", tokenOr: "|", tokenImplies: "->", tokenIff: "<->",
		tokenQuestion: "?", tokenColon: ":", tokenComma: ",", tokenDots: "..", tokenSuchThat: "s.t.",
		tokenOpenParen: "(", tokenCloseParen: ")", tokenOpenBracket: "[", tokenCloseBracket: "]",
		tokenOpenBrace: "{", tokenCloseBrace: "}",
	},
	assertionDialect: {
		tokenNot: "!", tokenEqual: "==", tokenUnequal: "!=", tokenXor: "^", tokenAnd: "&&", tokenOr: "||",
		tokenImplies: "->", tokenQuestion: "?", tokenColon: ":", tokenOpenParen: "(", tokenCloseParen: ")",
	},
}

type token struct {
	kind tokenKind
	at   source.Offset
	text string // as written
}
