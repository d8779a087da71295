find_package(Boost 1.81 REQUIRED COMPONENTS program_options)
find_package(tomlplusplus REQUIRED)

# From a sweep file to its points. Nothing here opens a file or starts a process.
set(sources axes condition measures pareto plan search section space surrogate words)
list(TRANSFORM sources REPLACE ".+" "paag-sweep/\\0.cpp")
add_library(paag_sweep_plan STATIC ${sources})
target_link_libraries(paag_sweep_plan PUBLIC paag_device PRIVATE paag_llvm tomlplusplus::tomlplusplus)

set(sources builds figures fingerprints job job_maker processes record report results runner slurm
            store sweep tables)
list(TRANSFORM sources REPLACE ".+" "paag-sweep/\\0.cpp")
add_executable(paag-sweep paag-sweep.cpp ${sources})
target_link_libraries(paag-sweep PRIVATE paag_sweep_plan paag_page paag_llvm Boost::program_options)
add_dependencies(paag-sweep paag-sim)
set_target_properties(paag_sweep_plan paag-sweep PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# It mostly waits for its children, so the time to compile it matters more than its speed.
target_compile_options(paag-sweep PRIVATE $<$<CONFIG:Release>:-O1>)
paag_install(paag-sweep "run workloads over a space of PAAG machines")
