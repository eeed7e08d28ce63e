# A mutual exclusion element for two clients. A grant waits until the other one has fallen: the late protocol.
# Check it with --mutex me=late, since one grant can disable the other.
.model mutex
.inputs r1 r2
.outputs g1 g2
.graph
me g1+ g2+

r1+ g1+
g1+ r1-
r1- g1-
g1- r1+ me

r2+ g2+
g2+ r2-
r2- g2-
g2- r2+ me
.marking {me <g1-,r1+> <g2-,r2+>}
.end
