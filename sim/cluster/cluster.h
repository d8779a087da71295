// The parts of the cluster, wired together. The engines drive them.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "sim/cluster/cluster_controller.h"
#include "sim/cluster/host_port.h"
#include "sim/cluster/regions.h"
#include "sim/pe/sequencer.h"

namespace paag {

class HostCompiler;

class Cluster {
 public:
  Cluster(const Settings& machine, const Program& program, MainMemory& contents,
          const RunOptions& options, Host& host);
  ~Cluster();

  Sequencer& own_sequencer(const Pe& pe) { return sequencers[pe.index]; }
  Sequencer& row_sequencer(const Pe& pe) { return sequencers[pes.size() + pe.coord.row]; }

  // The counters up to `cycle`. No sequencer concerned may have made an attempt at or after it.
  Counters counters_at(const Pe& pe, Cycle cycle);
  Counters total_at(Cycle cycle);

  TranslationReport translation_report();

  const Settings& settings;
  Observer* const observer;
  const Code code;
  MainMemory& memory;
  const DataCacheLayout dcache_layout;
  const ZeroedMemory dcaches;  // in one block, for the lanes of translated code
  HomeBank bank;
  std::vector<ColumnController> columns;
  std::vector<Pe> pes;
  std::deque<Sequencer> sequencers;  // of the PEs, then of the rows
  ClusterController controller;
  HostPort host_port;
  Regions regions;

  bool observer_stopped = false;
  Cycle horizon = 0;              // every attempt before this cycle has been made
  std::vector<Sequencer*> woken;  // by another, since the engine last looked

 private:
  std::unique_ptr<HostCompiler> compiler_;
  std::unique_ptr<Translator> mimd_translator_;
  std::unique_ptr<Translator> simd_translator_;
};

}  // namespace paag
