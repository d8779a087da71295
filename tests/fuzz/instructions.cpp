// Any words, as a loop on four PEs, give the same under every engine. The first byte chooses the
// mode and the threads.
#include <cstring>

#include "support/error.h"
#include "tests/fuzz/fuzz.h"
#include "tests/sim/harness.h"

void paag::try_input(const std::string& bytes) {
  if (bytes.empty()) return;
  // Most accesses would fault at once if no register held an address.
  std::string worker = "la r1, space; rds r2, id; addi r3, sp, -64; 1: ";
  for (size_t offset = 1; offset + kWordBytes <= bytes.size(); offset += kWordBytes) {
    uint32_t word = 0;
    std::memcpy(&word, &bytes[offset], kWordBytes);
    worker += fmt::format(".long {}; ", word);
  }
  RunOptions options = in_mode((bytes[0] & 1) == 0 ? Mode::Mimd : Mode::Simd);
  options.threads = (bytes[0] & 2) == 0 ? 1 : 2;
  options.max_cycles = 1500;
  run_all_ways(build("la r1, worker; launch zero, r1, zero, zero\n"
                     ".bss; .balign 64; space: .zero 4096; .text",
                     worker + "jump 1b"),
               settings_of({"array.rows=2", "array.cols=2", "cluster.epoch=256"}), options);
  PAAG_CHECK(!testing::Test::HasFailure());
}
