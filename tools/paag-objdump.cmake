find_package(Boost 1.81 REQUIRED COMPONENTS program_options)

add_executable(paag-objdump paag-objdump.cpp)
target_link_libraries(paag-objdump PRIVATE paag_mc Boost::program_options)
paag_install(paag-objdump "list the code of a PAAG object or executable")
