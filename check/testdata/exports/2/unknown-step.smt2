; reachsat export 2
; model "model.spec"
; format ""
; sha256 8c6ad92700e76472faecb226836e66b43ac1388479df69fdd9333bd272a56955
; property "target"
; language formula
; text "AG (NOT (((done >= 1000000))))"
; dummies default
; engine induction
; encoding at-most-one=commander cardinality=native pseudo-boolean=native tseitin=polarity integers=binary
; states 1
; sat violated: the situation is reachable, by firing the transitions below in their order
; unsat holds: the situation is unreachable
; legend run VARIABLE, where sat means nothing if that is false
; run -b8
; legend starts STATE TOKENS PLACE
; starts 1 n0 "idle"
; legend fires STATE TIMES TRANSITION..., where a true variable counts 1
; fires 1 n1 "r1"
(set-option :produce-models true)
(set-logic QF_LIA)
(declare-const b1 Bool)
(declare-const b2 Bool)
(declare-const b3 Bool)
(declare-const b4 Bool)
(declare-const b5 Bool)
(declare-const b6 Bool)
(declare-const b7 Bool)
(declare-const b8 Bool)
(declare-const b9 Bool)
(declare-const b10 Bool)
(declare-const b11 Bool)
(declare-const n0 Int)
(assert (>= n0 1))
(declare-const n1 Int)
(assert (>= n1 0))
(assert (<= n1 1))
(declare-const n2 Int)
(assert (>= n2 0))
(declare-const n3 Int)
(assert (>= n3 0))
(declare-const n4 Int)
(assert (>= n4 0))
(declare-const n5 Int)
(assert (>= n5 0))
(declare-const n6 Int)
(assert (>= n6 0))
(declare-const n7 Int)
(assert (>= n7 0))
(declare-const n8 Int)
(assert (>= n8 0))
(assert (<= n8 1))
(declare-const n9 Int)
(assert (>= n9 0))
(assert (<= n9 1))
(assert (or b1 (not b2)))
(assert (or b3 (not b4)))
(assert (or b3 (not b5)))
(assert (or b6 (not b7)))
(assert (or b6 b3))
(assert b8)
(assert (or b9 (not b8)))
(assert (or (not b9) b10))
(assert (or (not b9) b3))
(assert (or (not b9) (not b11)))
(assert (or (not b9) (not b3) (not b6)))
(assert (<= (* 1 n1) 1))
(assert (>= (+ (* 1 n0) (* (- 1) n1)) 0))
(assert (>= (+ (* 1 n2) (* 1 n6)) 1))
(assert (= (+ (* 1 n3) (* 1 n6) (* (- 1) n7)) 1))
(assert (= (+ (* 1 n4) (* (- 1) n6) (* 1 n7)) 0))
(assert (= (+ (* 1 n5) (* (- 1) n7)) 0))
(assert (>= (* (- 1) n3) (- 1)))
(assert (>= (* (- 1) n4) (- 1)))
(assert (>= (+ (* (- 1) n3) (* (- 1) n4)) (- 1)))
(assert (>= (+ (* 1 n3) (* 1 n4)) 1))
(assert (<= (+ (* 1 n8) (* 1 n9)) 1))
(assert (>= (+ (* 1 n2) (* (- 1) n8)) 0))
(assert (>= (+ (* 1 n3) (* (- 1) n8) (* 1 n9)) 0))
(assert (>= (+ (* 1 n4) (* 1 n8) (* (- 1) n9)) 0))
(assert (=> (not b6) (>= (* 1 n9) 1)))
(assert (=> (not b3) (>= (* 1 n8) 1)))
(assert (=> (not b11) (>= (+ (* 1 n5) (* 1 n9)) 1000000)))
(assert (=> b10 (< (* 1 n5) 1000000)))
(assert (=> (not b7) (>= (* 1 n4) 1)))
(assert (=> b6 (< (* 1 n9) 1)))
(assert (=> (not b5) (>= (* 1 n3) 1)))
(assert (=> (not b4) (>= (* 1 n2) 1)))
(assert (=> b3 (< (* 1 n8) 1)))
(assert (=> (not b2) (>= (* 1 n0) 1)))
(assert (=> b1 (< (* 1 n1) 1)))
(check-sat)
(get-value (b1 b2 b3 b4 b5 b6 b7 b8 b9 b10 b11 n0 n1 n2 n3 n4 n5 n6 n7 n8 n9))
