target_sources(paag_cosim PRIVATE untimed_machine.cpp untimed_stop.cpp value_checker.cpp
               weak_memory.cpp)
