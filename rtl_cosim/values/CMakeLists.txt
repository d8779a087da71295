target_sources(paag_cosim PRIVATE untimed_launches.cpp untimed_machine.cpp untimed_requests.cpp
  untimed_scratchpad.cpp untimed_stop.cpp value_checker.cpp
               weak_memory.cpp)
