workload_libraries(blas)
# Sums flow one way, so an instruction may both receive and send.
list(APPEND device_flags -ffuse-channels)
