workload_libraries(svm)
