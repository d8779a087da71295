# Builds rtl.so in a folder that holds the RTL, flat, and the files of this one.
# `make lint` checks the same design.
-include options.mk  # from paag-cosim: OPTIMISE and WAVES

# In the order of their imports. Those of a user's PE come last; modules are found by name.
own_packages := $(patsubst %,paag_%pkg.sv,config_ isa_ counter_ arith_) paag_pkg.sv \
  paag_net_pkg.sv paag_bank_pkg.sv
packages := $(own_packages) $(filter-out $(own_packages),$(sort $(wildcard *_pkg.sv)))
design := --top-module paag_testbench --assert -y . bench.vlt $(packages) paag_testbench.sv

root := $(shell verilator --getenv VERILATOR_ROOT)
compile := $(shell command -v ccache) $(CXX) -c -std=c++17 -w -fPIC -fvisibility=hidden \
  -fcf-protection=none -DVM_TRACE=$(WAVES) -include print_hook.h -Iverilated \
  -I$(root)/include -I$(root)/include/vltstd

.PHONY: all lint
all:
	verilator --cc --prefix Vbench -Mdir verilated -Wno-fatal --output-split 60000 \
	  --output-split-cfuncs 2000 --x-assign fast --x-initial unique \
	  $(if $(filter 1,$(WAVES)),--trace --trace-structs --trace-max-array 64) $(design)
	$(MAKE) rtl.so

lint:
	verilator --lint-only -Wall $(design)

-include verilated/Vbench_classes.mk

# Each file costs a second for Verilator's headers alone, so they are compiled as two.
cold := $(VM_CLASSES_SLOW) $(VM_SUPPORT_FAST) $(VM_SUPPORT_SLOW)

rtl.so: hot.o cold.o bridge.o $(VM_GLOBAL_FAST:=.o)
	$(CXX) -shared -pthread -Wl,-z,defs -o $@ $^

hot.cpp:
	printf '#include "%s.cpp"\n' $(VM_CLASSES_FAST) >$@
cold.cpp:
	printf '#include "%s.cpp"\n' $(cold) >$@

hot.o: hot.cpp
	$(compile) $(OPTIMISE) $<
cold.o: cold.cpp
	$(compile) -O0 $<
bridge.o: bridge.cpp
	$(compile) -O1 $<
%.o: $(root)/include/%.cpp
	$(compile) -O1 $<
