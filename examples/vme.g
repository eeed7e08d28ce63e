# A VME bus controller. The bus asks for a read (dsr) or a write (dsw). The controller runs a
# handshake with the device (lds, ldtack), opens the data transceiver (d) and answers (dtack).
# It is speed-independent, but has coding conflicts: try -p csc.
.model vme
.inputs dsr dsw ldtack
.outputs lds d dtack
.graph
bus_idle dsr+ dsw+
device_idle lds+ lds+/1

# Read: fetch the data, then let it through.
dsr+ lds+
lds+ ldtack+
ldtack+ d+
d+ dtack+
dtack+ dsr-
dsr- d-
d- release_bus release_device

# Write: let the data through, then store it.
dsw+ d+/1
d+/1 lds+/1
lds+/1 ldtack+/1
ldtack+/1 d-/1
d-/1 dtack+/1
dtack+/1 dsw-
dsw- release_bus release_device

# Both sides return to zero independently.
release_bus dtack-
dtack- bus_idle
release_device lds-
lds- ldtack-
ldtack- device_idle
.marking {bus_idle device_idle}
.end
