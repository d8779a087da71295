// Any words, as a loop on four PEs, give the same under every engine. The first byte chooses the
// mode, the threads and the clusters.
#include <cstring>
#include <random>

#include "isa/instruction.h"
#include "support/error.h"
#include "tests/fuzz/fuzz.h"
#include "tests/sim/harness.h"

namespace paag {
namespace {

// With few registers, so that instructions depend on each other, and with targets nearby.
uint32_t legal_word(std::minstd_rand& random) {
  const Encoding& encoding = all_encodings()[random() % all_encodings().size()];
  uint32_t word = uint32_t{encoding.major} << 26 | encoding.function;
  for (const int field : {20, 14, 8, 2}) {
    const uint32_t operand = random() % (random() % 32 == 0 ? kNoRegister : 8);
    if (encoding_of(word | operand << field) == &encoding) word |= operand << field;
  }
  const uint32_t target_bits = encoding.format == Format::Jump ? (1 << 26) - 1 : (1 << 14) - 1;
  const uint32_t near = (word & ~target_bits) | ((random() % 6 - 2) & target_bits);
  return encoding.unit == Unit::Branch && encoding_of(near) == &encoding ? near : word;
}

}  // namespace
}  // namespace paag

// Most random words are illegal, and would end the run before any of it was translated.
extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t room, unsigned seed) {
  using paag::kWordBytes;
  std::minstd_rand random(seed);
  if (size == 0 || random() % 4 == 0) return LLVMFuzzerMutate(data, size, room);
  const uint32_t word = paag::legal_word(random);
  const size_t place = 1 + random() % (1 + (size - 1) / kWordBytes) * kWordBytes;
  const size_t replaced = random() % 2 * kWordBytes;
  return std::string(data, size)
      .replace(place, replaced, reinterpret_cast<const char*>(&word), kWordBytes)
      .copy(data, room);
}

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
  const char* clusters = (bytes[0] & 4) == 0 ? "cluster.rows=2" : "cluster.rows=1";
  run_all_ways(build("la r1, worker; launch zero, r1, zero, zero\n"
                     ".bss; .balign 64; space: .zero 4096; .text",
                     worker + "jump 1b"),
               settings_of({"array.rows=2", "array.cols=2", clusters, "cluster.epoch=256"}),
               options);
  PAAG_CHECK(!testing::Test::HasFailure());
}
