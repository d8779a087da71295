#include "rtl_cosim/campaign/coverage.h"

#include <fmt/format.h>

#include <array>

namespace paag {
namespace {

constexpr std::array<std::string_view, kHazardCount> kHazardNames = {
    "none", "operand", "branch",  "divide", "fetch", "memory",
    "dma",  "channel", "barrier", "host",   "masked"};

// Hazards follow the order of the stall counters.
constexpr Counter stall_of(Hazard hazard) {
  return Counter(size_t(Counter::OperandStall) + size_t(hazard) - size_t(Hazard::Operand));
}
static_assert(stall_of(Hazard::Masked) == Counter::MaskedStall);

std::string_view name_of_mode(Mode mode) { return mode == Mode::Simd ? "simd" : "mimd"; }

}  // namespace

std::string Bin::name() const {
  return fmt::format("{} x {} x {}", instruction->mnemonic, kHazardNames[size_t(hazard)],
                     name_of_mode(mode));
}

std::optional<std::string_view> Bin::exclusion() const {
  const Op op = instruction->op;
  const Unit unit = instruction->unit;
  const bool has_operands =
      instruction->format != Format::Bare && instruction->format != Format::Jump;
  const bool asks_host = op == Op::Host || op == Op::Mark;
  const bool is_remote = op == Op::RemoteLoad || op == Op::RemoteStore;
  const bool leaves = op == Op::End || op == Op::Launch;
  const bool releases =
      leaves || op == Op::Release || op == Op::Barrier || op == Op::Switch || op == Op::Host;

  if (op == Op::Trap) return "trap never retires";
  if (op == Op::Launch && mode == Mode::Simd) return "serial code runs in MIMD";
  if (hazard == Hazard::None && (unit == Unit::Atomic || is_remote || asks_host))
    return "it always waits";
  if (hazard == Hazard::Operand && !has_operands && op != Op::Call && op != Op::Return &&
      op != Op::End && op != Op::Switch)
    return "it waits for no register";
  if (hazard == Hazard::Memory && instruction->access_bytes == 0 && !is_remote && !releases)
    return "it neither accesses memory nor releases";
  if (hazard == Hazard::Dma && !leaves && !uses_dma(op)) return "it does not wait for DMA";
  if (hazard == Hazard::Channel && !has_operands) return "it can name no channel";
  if (hazard == Hazard::Channel && op == Op::Launch) return "no neighbour runs beside serial code";
  if (hazard == Hazard::Host && !asks_host) return "it does not ask the host";
  if (hazard == Hazard::Masked && mode == Mode::Mimd) return "MIMD has no lanes";
  return std::nullopt;
}

std::vector<Bin> all_bins() {
  std::vector<Bin> bins;
  for (const Encoding& instruction : all_encodings())
    for (const Mode mode : {Mode::Simd, Mode::Mimd})
      for (size_t hazard = 0; hazard < kHazardCount; ++hazard)
        bins.push_back({&instruction, Hazard(hazard), mode});
  return bins;
}

size_t Coverage::index_of(const Bin& bin) {
  const size_t instruction = bin.instruction - all_encodings().data();
  return (2 * instruction + size_t(bin.mode)) * kHazardCount + size_t(bin.hazard);
}

void Coverage::retired(const RtlRetirement& retirement) {
  Bin bin{encoding_of(retirement.word), Hazard::None, retirement.simd ? Mode::Simd : Mode::Mimd};
  if (bin.instruction == nullptr) return;
  situations_.retired(retirement);

  // What follows an `end` or a `switch` carries the waits of the lanes that came to it later.
  const Op op = bin.instruction->op;
  const bool follows_one = left_.erase(retirement.pe) != 0;
  if (op == Op::End || op == Op::Switch) left_.insert(retirement.pe);
  if (follows_one) return;

  if (retirement.waits == 0) ++hits_[index_of(bin)];
  for (size_t hazard = size_t(Hazard::Operand); hazard < kHazardCount; ++hazard) {
    bin.hazard = Hazard(hazard);
    if (!retirement.waited(stall_of(bin.hazard))) continue;
    // A lane or a thread is also charged with the waits of the others' instructions.
    if (!retirement.shares_sequencer || !bin.exclusion()) ++hits_[index_of(bin)];
  }
}

std::vector<Bin> Coverage::holes() const {
  std::vector<Bin> bins = all_bins();
  std::erase_if(bins, [&](const Bin& bin) { return bin.exclusion() || hits(bin) != 0; });
  return bins;
}

std::vector<Bin> Coverage::surprises() const {
  std::vector<Bin> bins = all_bins();
  std::erase_if(bins, [&](const Bin& bin) { return !bin.exclusion() || hits(bin) == 0; });
  return bins;
}

std::string Coverage::table() const {
  std::string text = fmt::format("instruction,mode,{}", fmt::join(kHazardNames, ","));
  for (const Bin& bin : all_bins()) {
    if (bin.hazard == Hazard::None)
      text += fmt::format("\n{},{}", bin.instruction->mnemonic, name_of_mode(bin.mode));
    text += bin.exclusion() ? ",-" : fmt::format(",{}", hits(bin));
  }
  return text + '\n';
}

}  // namespace paag
