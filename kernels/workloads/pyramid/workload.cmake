# OpenVX's row functions are C++, so both languages keep their default standards.
list(APPEND device_sources ${PROJECT_SOURCE_DIR}/kernels/openvx/smoothing.cpp)
set(device_flags)
