// The array as a module of your own SystemC simulation. Link with -lpaag-systemc -lsystemc.
#ifndef PAAG_ARRAY_MODULE_H
#define PAAG_ARRAY_MODULE_H

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstdint>
#include <memory>
#include <string>
#include <systemc>
#include <vector>

namespace paag {

class [[gnu::visibility("default")]] ArrayModule : public sc_core::sc_module {
 public:
  // The addresses of `control`. Each is a little-endian word.
  enum Register : uint8_t {
    kStart = 0,       // write anything, once, to run the program
    kState = 4,       // 0 before that, 1 while it runs, 2 when it is done
    kExitStatus = 8,  // as paag-sim's
    kCycles = 12,
    kCyclesHigh = 16,
  };

  // In the place of DRAM: 4 GiB of addresses. Lines go by b_transport; the program is loaded, and
  // the host reads and writes, by transport_dbg.
  tlm_utils::simple_initiator_socket<ArrayModule> memory{"memory"};

  tlm_utils::simple_target_socket<ArrayModule> control{"control"};

  // Rises in the cycle in which the program stops. `memory` then has all that the shared cache
  // held.
  sc_core::sc_out<bool> done{"done"};

  // `words` are those of paag-sim's command line: the ELF file and the run options. What cannot be
  // used is refused with a std::exception.
  ArrayModule(const sc_core::sc_module_name& name, const std::vector<std::string>& words);
  ~ArrayModule() override;

  // Of a global variable, in `memory`. The program is there from the start of the simulation.
  uint32_t address_of(const std::string& symbol) const;

  // Once it is done: what paag-sim would print about the run.
  std::string summary() const;

 private:
  class Model;

  void start_of_simulation() override;
  void access_register(tlm::tlm_generic_payload& access, sc_core::sc_time& delay);
  void run();

  std::unique_ptr<Model> model_;
};

}  // namespace paag

#endif
