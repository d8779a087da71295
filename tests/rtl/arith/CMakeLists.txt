find_package(verilator REQUIRED)

# The operations' numbers come from the package that paag-cosim generates.
set(verilated ${CMAKE_CURRENT_BINARY_DIR}/verilated)
set(units ${PROJECT_SOURCE_DIR}/rtl_cosim/rtl/arith)
file(GLOB unit_sources CONFIGURE_DEPENDS ${units}/*.sv)
add_custom_command(
  OUTPUT ${verilated}/Varith_bench__ALL.a ${verilated}/Varith_bench.h
  COMMAND ${CMAKE_COMMAND} -E rm -rf rtl
  COMMAND paag-cosim --emit-rtl rtl
  COMMAND verilator --cc --build -Wall -Wno-UNUSEDPARAM -MAKEFLAGS "-s OPT_FAST=-O2"
          --Mdir ${verilated} --top-module arith_bench -y ${units}
          rtl/paag_isa_pkg.sv ${units}/paag_arith_pkg.sv ${CMAKE_CURRENT_SOURCE_DIR}/arith_bench.sv
  DEPENDS arith_bench.sv ${unit_sources} paag_isa
  COMMENT "Verilating the arithmetic units"
  VERBATIM)

set(runtime ${VERILATOR_ROOT}/include/verilated.cpp ${VERILATOR_ROOT}/include/verilated_threads.cpp)
set_source_files_properties(${runtime} PROPERTIES COMPILE_OPTIONS -w)
add_executable(arith_test arith_test.cpp operands.cpp ${runtime} ${verilated}/Varith_bench.h)
target_include_directories(arith_test SYSTEM PRIVATE ${verilated} ${VERILATOR_ROOT}/include
                           ${VERILATOR_ROOT}/include/vltstd)
target_link_libraries(arith_test PRIVATE ${verilated}/Varith_bench__ALL.a paag_isa GTest::gtest_main)
set_target_properties(arith_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
gtest_discover_tests(arith_test TEST_PREFIX rtl. NO_PRETTY_VALUES PROPERTIES TIMEOUT 120)
