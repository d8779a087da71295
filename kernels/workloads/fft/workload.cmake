workload_libraries(fftw3)
