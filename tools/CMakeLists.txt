foreach(program paag-as paag-objdump paag-cc paag-sim paag-cosim paag-depth)
  include(${program}.cmake)
endforeach()
