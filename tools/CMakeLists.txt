foreach(program paag-as paag-objdump paag-cc paag-clc paag-sim paag-cosim paag-depth paag-parac
        paag-render paag-workload paag-sweep)
  include(${program}.cmake)
endforeach()
