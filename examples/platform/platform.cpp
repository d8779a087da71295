// A SystemC platform: a host, a memory of its own with a latency, and the array.
//
//   platform LATENCY_IN_NS squares.elf [RUN OPTIONS]
#include <paag/array_module.h>

#include <array>
#include <cstdio>
#include <map>

namespace {

using paag::ArrayModule;
using sc_core::sc_time;

// 4 GiB, made as it is used. It serves any number of accesses at once.
struct Memory : sc_core::sc_module {
  tlm_utils::simple_target_socket<Memory> socket{"socket"};

  Memory(const sc_core::sc_module_name& name, const sc_time& access_time)
      : sc_module(name), latency(access_time) {
    socket.register_b_transport(this, &Memory::b_transport);
    socket.register_transport_dbg(this, &Memory::transport_dbg);
  }

  uint8_t* at(uint64_t address) { return &pages[address / kPageBytes][address % kPageBytes]; }
  uint32_t& word(uint64_t address) { return *reinterpret_cast<uint32_t*>(at(address)); }

  // The array moves whole lines, which never cross a page.
  unsigned transport_dbg(tlm::tlm_generic_payload& access) {
    uint8_t* stored = at(access.get_address());
    uint8_t* carried = access.get_data_ptr();
    std::copy_n(access.is_read() ? stored : carried, access.get_data_length(),
                access.is_read() ? carried : stored);
    return access.get_data_length();
  }

  void b_transport(tlm::tlm_generic_payload& access, sc_time& delay) {
    transport_dbg(access);
    delay += latency;
    access.set_response_status(tlm::TLM_OK_RESPONSE);
  }

  static constexpr uint64_t kPageBytes = 4096;
  sc_time latency;
  std::map<uint64_t, std::array<uint8_t, kPageBytes>> pages;
};

struct Platform : sc_core::sc_module {
  SC_HAS_PROCESS(Platform);
  Platform(const sc_core::sc_module_name& name, const sc_time& latency,
           const std::vector<std::string>& words)
      : sc_module(name), memory("memory", latency), array("array", words) {
    array.memory.bind(memory.socket);
    array.done.bind(done);
    host.bind(array.control);
    SC_THREAD(run);
  }

  uint32_t use_register(tlm::tlm_command command, ArrayModule::Register address) {
    uint32_t word = 0;
    tlm::tlm_generic_payload access;
    access.set_command(command);
    access.set_address(address);
    access.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
    access.set_data_length(sizeof word);
    sc_time delay;
    host->b_transport(access, delay);
    return word;
  }

  void run() {
    constexpr uint32_t kCount = 4096;
    const uint32_t numbers = array.address_of("numbers");
    const uint32_t squares = array.address_of("squares");
    for (uint32_t i = 0; i < kCount; ++i) memory.word(numbers + 4 * i) = i + 1;

    use_register(tlm::TLM_WRITE_COMMAND, ArrayModule::kStart);
    wait(done.posedge_event());

    uint64_t sum = 0;
    for (uint32_t i = 0; i < kCount; ++i) sum += memory.word(squares + 4 * i);
    std::printf("sum %s; %u cycles; done at %s\n", std::to_string(sum).c_str(),
                use_register(tlm::TLM_READ_COMMAND, ArrayModule::kCycles),
                sc_core::sc_time_stamp().to_string().c_str());
    std::fputs(array.summary().c_str(), stderr);
    status = static_cast<int>(use_register(tlm::TLM_READ_COMMAND, ArrayModule::kExitStatus));
  }

  Memory memory;
  ArrayModule array;
  tlm_utils::simple_initiator_socket<Platform> host{"host"};
  sc_core::sc_signal<bool> done{"done"};
  int status = 1;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] int sc_main(int argc, char** argv) {
  if (argc < 3)
    return std::fputs("usage: platform LATENCY_IN_NS squares.elf [RUN OPTIONS]\n", stderr), 2;
  Platform platform("platform", sc_time(std::stod(argv[1]), sc_core::SC_NS),
                    {argv + 2, argv + argc});
  sc_core::sc_start();
  return platform.status;
}
