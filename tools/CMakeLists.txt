foreach(program paag-as paag-objdump paag-cc paag-sim paag-cosim)
  include(${program}.cmake)
endforeach()
