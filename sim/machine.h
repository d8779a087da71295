// The parts of the chip, wired together. The engines drive them.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "sim/arena.h"
#include "sim/control/host_port.h"
#include "sim/control/launch_controller.h"
#include "sim/control/regions.h"
#include "sim/network/fabric.h"
#include "sim/pe/sequencer.h"

namespace paag {

class HostCompiler;

class Machine {
 public:
  Machine(const Settings& chosen, const Program& program, MainMemory& contents,
          const RunOptions& options, Host& host);
  ~Machine();

  Pe& pe_at(PeCoord pe) { return pes[pe.row * settings.array_cols + pe.col]; }
  Sequencer& own_sequencer(const Pe& pe) { return sequencers[pe.index]; }
  Sequencer& row_sequencer(const Pe& pe) {
    return sequencers[pes.size() + size_t{rows_across_} * pe.coord.row +
                      pe.coord.col / settings.cluster_cols];
  }

  // Whether only the PE itself can touch this line of its scratchpad, so that it may run ahead.
  bool is_private(const Pe& pe, uint32_t offset) const {
    const uint32_t line = dcache_layout.shape.line_of(offset);
    return !code.reaches_other_scratchpads() &&
           !pe.dma.may_touch(line, line + settings.memory_line_bytes);
  }

  void announce(const Request& request, Cycle now, bool by_dma) const {
    if (observer == nullptr) return;
    observer->requested({now, request.pe->index, request.access,
                         dcache_layout.shape.line_of(request.address), by_dma});
  }

  bool is_busy() const;
  void load(const Program& part);

  // The counters up to `cycle`. No sequencer concerned may have made an attempt at or after it.
  Counters counters_at(const Pe& pe, Cycle cycle);
  Counters total_at(Cycle cycle, Place place);

  TranslationReport translation_report();

  Arena arena;
  const Settings& settings;
  Observer* observer;
  bool translates;
  Code code;
  MainMemory& memory;
  const DataCacheLayout dcache_layout;
  const ZeroedMemory dcaches;  // in one block, for the lanes of translated code
  std::pmr::vector<Pe> pes;
  std::pmr::deque<Sequencer> sequencers;  // of the PEs, then of the clusters' rows
  Fabric fabric;
  LaunchController controller;
  HostPort host_port;
  Regions regions;

  bool observer_stopped = false;
  Cycle job_wanted = kNever;      // when serial code asked the host library for its next
  Cycle horizon = 0;              // everything before this cycle has been done
  std::vector<Sequencer*> woken;  // by another, since the engine last looked

 private:
  std::pmr::vector<Pe> make_pes();

  uint32_t rows_across_;
  std::unique_ptr<HostCompiler> compiler_;
  std::unique_ptr<Translator> mimd_translator_;
  std::unique_ptr<Translator> simd_translator_;
};

}  // namespace paag
