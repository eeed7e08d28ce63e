; reachsat export 1
; model "model.g"
; format ""
; sha256 89816ad43081a448cceec4a4dbd49f826a32a39e25f0c6e80deb372fa78c2902
; property "deadlock-freeness"
; language standard
; text ""
; dummies default
; engine prefix
; encoding at-most-one=commander cardinality=native pseudo-boolean=native tseitin=polarity integers=binary prefix-causes=events prefix-signals=depth prefix-steps=chains
; states 1
; sat violated: the situation is reachable, by firing the transitions below in their order
; unsat holds: the situation is unreachable
; legend fires STATE TIMES TRANSITION, where a true variable counts 1
; fires 1 b2 "req+"
; fires 1 b1 "ack+"
; fires 1 b3 "req-"
(set-option :produce-models true)
(set-logic QF_UF)
(declare-const b1 Bool)
(declare-const b2 Bool)
(declare-const b3 Bool)
(declare-const b4 Bool)
(assert (or (not b1) b2))
(assert (or (not b3) b1))
(assert b4)
(assert (or (not b4) b2))
(assert (or (not b4) (not b3)))
(assert (or (not b4) (not b2) b1))
(assert (or (not b4) (not b1) b3))
(check-sat)
(get-value (b1 b2 b3 b4))
