; reachsat export 1
; model "model.g"
; format ""
; sha256 89816ad43081a448cceec4a4dbd49f826a32a39e25f0c6e80deb372fa78c2902
; property "$S\"ack\" & ~$S\"req\""
; language reach
; text "$S\"ack\" & ~$S\"req\""
; dummies default
; engine state-equation
; encoding at-most-one=commander cardinality=native pseudo-boolean=native tseitin=polarity integers=binary
; states 1
; sat a candidate only: violated if the transitions below can fire that often, in some order
; unsat holds: the situation is unreachable
; legend fires STATE TIMES TRANSITION, where a true variable counts 1
; fires 1 n4 "req+"
; fires 1 n5 "ack+"
; fires 1 n6 "req-"
; fires 1 n7 "ack-"
(set-option :produce-models true)
(set-logic QF_LIA)
(declare-const b1 Bool)
(declare-const b2 Bool)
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
(assert (>= n6 0))
(declare-const n7 Int)
(assert (>= n7 0))
(declare-const n8 Int)
(declare-const n9 Int)
(assert (>= n9 0))
(assert (<= n9 1))
(declare-const n10 Int)
(declare-const n11 Int)
(assert (>= n11 0))
(assert (<= n11 1))
(assert (or b1 b2))
(assert (= (+ (* 1 n0) (* 1 n4) (* (- 1) n7)) 1))
(assert (= (+ (* 1 n1) (* (- 1) n4) (* 1 n5)) 0))
(assert (= (+ (* 1 n2) (* (- 1) n5) (* 1 n6)) 0))
(assert (= (+ (* 1 n3) (* (- 1) n6) (* 1 n7)) 0))
(assert (= (+ (* 1 n5) (* 1 n7) (* (- 2) n8) (* (- 1) n9)) 0))
(assert (= (+ (* 1 n4) (* 1 n6) (* (- 2) n10) (* (- 1) n11)) 0))
(assert (= (* 1 n9) 1))
(assert (=> b1 (< (* 1 n11) 1)))
(assert (=> b2 (> (* 1 n11) 1)))
(check-sat)
(get-value (b1 b2 n0 n1 n2 n3 n4 n5 n6 n7 n8 n9 n10 n11))
