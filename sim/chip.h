// The model of the whole chip, with one program in its memory.
#pragma once

#include <memory>

#include "config/settings.h"
#include "isa/program.h"
#include "sim/memory/main_memory.h"
#include "sim/run.h"

namespace paag {

class Cluster;

class Chip {
 public:
  Chip(const Settings& settings, const Program& program, const RunOptions& options, Host& host);
  ~Chip();

  // The host's accesses go straight to DRAM and cost no cycles.
  MainMemory& memory() { return memory_; }

  // Runs the program, once. `arguments` is serial code's special register `argument`.
  RunResult run(Address arguments);

  // The word as that PE sees it, if it exists.
  std::optional<uint32_t> peek(PeCoord pe, Address address) const;

 private:
  Stop run_until_stop(Cycle& end);

  Settings settings_;
  RunOptions options_;
  Host& host_;
  MainMemory memory_;
  std::unique_ptr<Cluster> cluster_;
};

}  // namespace paag
