; reachsat export 2
; model "model.spec"
; format ""
; sha256 8c6ad92700e76472faecb226836e66b43ac1388479df69fdd9333bd272a56955
; property "target"
; language formula
; text "AG (NOT (((done >= 1000000))))"
; dummies default
; engine bmc
; encoding at-most-one=commander cardinality=native pseudo-boolean=native tseitin=polarity integers=binary
; states 1
; sat violated: the situation is reachable, by firing the transitions below in their order
; unsat nothing: the problem leaves some runs out
; legend starts STATE TOKENS PLACE
; starts 1 n0 "idle"
; legend fires STATE TIMES TRANSITION..., where a true variable counts 1
; fires 1 n1 "r1" "r2"
; fires 1 n2 "r1"
; fires 1 n3 "r2"
(set-option :produce-models true)
(set-logic QF_LIA)
(declare-const b1 Bool)
(declare-const b2 Bool)
(declare-const n0 Int)
(assert (>= n0 1))
(declare-const n1 Int)
(assert (>= n1 0))
(declare-const n2 Int)
(assert (>= n2 0))
(assert (<= n2 1))
(declare-const n3 Int)
(assert (>= n3 0))
(assert (<= n3 1))
(assert (or b1 (not b2)))
(assert (>= (+ (* 1 n0) (* (- 1) n1) (* (- 1) n2)) 0))
(assert (>= (+ (* 1 n1) (* 1 n3)) 1000000))
(assert (=> (not b2) (>= (* 1 n2) 1)))
(assert (=> b1 (< (* 1 n3) 1)))
(check-sat)
(get-value (b1 b2 n0 n1 n2 n3))
