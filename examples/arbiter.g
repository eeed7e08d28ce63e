# An arbiter for three clients. Client N raises its request rN, waits for its grant gN,
# and lowers the request when it is done. The place "free" lets one grant be up at a time.
# One grant can disable another, so output persistency fails, as it does in every arbiter.
.model arbiter
.inputs r1 r2 r3
.outputs g1 g2 g3
.graph
free g1+ g2+ g3+

r1+ g1+
g1+ r1-
r1- g1-
g1- r1+ free

r2+ g2+
g2+ r2-
r2- g2-
g2- r2+ free

r3+ g3+
g3+ r3-
r3- g3-
g3- r3+ free
.marking {free <g1-,r1+> <g2-,r2+> <g3-,r3+>}
.end
