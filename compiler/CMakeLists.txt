add_subdirectory(backend)
add_subdirectory(pipeline)
add_subdirectory(driver)
add_subdirectory(opencl)
