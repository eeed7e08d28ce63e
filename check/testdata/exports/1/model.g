.inputs req
.outputs ack
.graph
idle req+
req+ ack+
ack+ req-
req- ack-
ack- idle
.marking {idle}
.end
