; reachsat export 2
; model "model.spec"
; format ""
; sha256 8c6ad92700e76472faecb226836e66b43ac1388479df69fdd9333bd272a56955
; property "target"
; language formula
; text "AG (NOT (((done >= 1000000))))"
; dummies default
; engine state-equation
; encoding at-most-one=commander cardinality=native pseudo-boolean=native tseitin=polarity integers=binary
; states 1
; sat a candidate only: violated if the transitions below can fire that often, in some order
; unsat holds: the situation is unreachable
; legend starts STATE TOKENS PLACE
; starts 1 n6 "idle"
; legend fires STATE TIMES TRANSITION..., where a true variable counts 1
; fires 1 n4 "r1"
; fires 1 n5 "r2"
(set-option :produce-models true)
(set-logic QF_LIA)
(declare-const n0 Int)
(assert (>= n0 0))
(declare-const n1 Int)
(assert (>= n1 0))
(declare-const n2 Int)
(assert (>= n2 0))
(declare-const n3 Int)
(assert (>= n3 0))
(declare-const n4 Int)
(assert (>= n4 0))
(declare-const n5 Int)
(assert (>= n5 0))
(declare-const n6 Int)
(assert (>= n6 1))
(assert (>= (+ (* 1 n0) (* 1 n4)) 1))
(assert (= (+ (* 1 n1) (* 1 n4) (* (- 1) n5)) 1))
(assert (= (+ (* 1 n2) (* (- 1) n4) (* 1 n5)) 0))
(assert (= (+ (* 1 n3) (* (- 1) n5)) 0))
(assert (= (+ (* (- 1) n6) (* 1 n0) (* 1 n4)) 0))
(assert (>= (* 1 n3) 1000000))
(check-sat)
(get-value (n0 n1 n2 n3 n4 n5 n6))
