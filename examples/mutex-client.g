# An environment for mutex.g: two clients, each of which waits for its grant, and works before it lets go.
.model clients
.inputs g1 g2
.outputs r1 r2
.dummy work1 work2
.graph
r1+ g1+
g1+ work1
work1 r1-
r1- g1-
g1- r1+

r2+ g2+
g2+ work2
work2 r2-
r2- g2-
g2- r2+
.marking {<g1-,r1+> <g2-,r2+>}
.end
