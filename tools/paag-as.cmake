find_package(Boost 1.81 REQUIRED COMPONENTS program_options)

add_executable(paag-as paag-as.cpp)
target_link_libraries(paag-as PRIVATE paag_mc Boost::program_options)
paag_install(paag-as "assemble a program for the PAAG array")
