workload_libraries(crypto)
