function(add_parac_test name script)
  add_test(NAME parac.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.sh ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(parac.${name} PROPERTIES TIMEOUT 600)
endfunction()

add_parac_test(examples examples paag)
add_parac_test(examples_on_pocl examples pocl)
set_tests_properties(parac.examples_on_pocl PROPERTIES SKIP_RETURN_CODE 77)
add_parac_test(messages messages)
add_parac_test(random random paag 0 20)
add_parac_test(random_scalar random paag 20 5 --without vectorise)
add_parac_test(random_cpu random paag 25 5 --target cpu)
add_parac_test(random_gpu random paag 30 5 --target gpu)
