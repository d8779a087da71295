add_library(paag_random_programs STATIC
  channel_pieces.cpp
  instructions.cpp
  launches.cpp
  lone_pieces.cpp
  meeting_pieces.cpp
  message_pieces.cpp
  contention_program.cpp probe_program.cpp
  random_program.cpp
  random_settings.cpp)
target_link_libraries(paag_random_programs PUBLIC paag_config PRIVATE paag_isa)
