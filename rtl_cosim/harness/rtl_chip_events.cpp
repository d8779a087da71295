// RtlChip's side of DRAM, and of what the test bench sees the chip do.
#include <fmt/core.h>

#include <array>

#include "rtl_cosim/harness/rtl_chip.h"
#include "support/text.h"

namespace paag {
namespace {

constexpr size_t kLongestLine = 256;

}  // namespace

void RtlChip::dram_asked(uint32_t bank, bool writes, uint32_t write_address, const uint32_t* line,
                         bool reads, uint32_t read_address) {
  if (writes) dram_.store(write_address, line);
  dram_.ask(now_ - 1, bank, writes ? std::optional(write_address) : std::nullopt,
            reads ? std::optional(read_address) : std::nullopt);
}

bool RtlChip::dram_done(uint32_t bank, bool taken, uint32_t* line) {
  if (taken) {
    dram_.take(bank);
    last_progress_ = now_;
  }
  return dram_.offer(now_, bank, line);
}

void RtlChip::flushed(uint32_t address, const uint32_t* line) { dram_.store(address, line); }

void RtlChip::status_is(const BenchStatus& status) { status_ = status; }

void RtlChip::launched(const BenchLaunch& launch) { launches_.set_up(now_, launch); }

void RtlChip::active(uint32_t pe, uint32_t thread, uint32_t slot) {
  if (status_.halted) return;
  const auto counter = static_cast<Counter>(slot);
  if (counter > Counter::IdleStall) return break_rule("a PE charges a cycle to no unit or stall");
  last_charges_[pe] = {now_, counter};
  order_.charged(now_, pe, thread, counter, is_simd(pe), is_simd(pe) || launches_.has_threads(pe));
}

void RtlChip::retired(uint32_t pe, uint32_t pc, uint32_t word, uint32_t result) {
  if (order_.retired(pe, pc, word, result)) return;
  break_rule(fmt::format("{} retires an instruction at {:#x} that it has not issued",
                         name_of(place_of(pe, job_.settings)), pc));
}

void RtlChip::requested(uint32_t pe, bool by_dma, uint32_t access, uint32_t address) {
  const Address line = address & -job_.settings.memory_line_bytes;
  observer_.requested({now_ - 1, pe, static_cast<Access>(access), line, by_dma});
}

void RtlChip::piece_retired(uint32_t pe) {
  last_progress_ = now_;
  observer_.piece_retired(now_, pe);
}

void RtlChip::accepted(const BenchParcel& parcel) {
  last_progress_ = now_;
  const uint32_t line_bytes = job_.settings.memory_line_bytes;
  const auto access = static_cast<Access>(parcel.access);
  RtlRequest request{{now_, parcel.pe, access, parcel.address & -line_bytes, parcel.by_dma},
                     parcel.asker,
                     parcel.atomic,
                     parcel.atomic ? parcel.address : 0};
  std::array<uint8_t, kLongestLine> enable{};
  if (access >= Access::WritePart) {
    for (uint32_t i = 0; i < line_bytes; ++i) enable.at(i) = parcel.mask[i / 32] >> i % 32 & 1;
    request.data = {reinterpret_cast<const uint8_t*>(parcel.line), line_bytes};
    request.enable = std::span(enable).first(line_bytes);
  }
  observer_.accepted(request);
}

void RtlChip::remote_accessed(uint32_t pe, uint32_t thread) {
  last_progress_ = now_;
  observer_.remote_accessed(now_ - 1, pe, thread);
}

void RtlChip::delivered(const BenchMessage& message) {
  last_progress_ = now_;
  const Settings& settings = job_.settings;
  const uint32_t sender = message.sender_row * settings.array_cols + message.sender_col;
  const uint32_t across = Place::whole(settings).clusters(settings).cols;
  Place::from_word(message.place).for_each([&](PeCoord pe) {
    if (pe.row / settings.cluster_rows * across + pe.col / settings.cluster_cols != message.cluster)
      return;
    observer_.delivered({now_, pe.row * settings.array_cols + pe.col, sender, message.word});
  });
}

// Verilator's message is "[time] %Error: file:line: Assertion failed in scope.Name: ...".
void RtlChip::assertion_failed(const char* message) {
  std::string_view text = message;
  constexpr std::string_view kIntroduction = "%Error: ";
  if (const size_t at = text.find(kIntroduction); at != std::string_view::npos) {
    text.remove_prefix(at + kIntroduction.size());
  }
  break_rule(std::string(text.substr(0, text.find('\n'))));
}

}  // namespace paag
