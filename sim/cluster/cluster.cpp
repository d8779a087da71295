#include "sim/cluster/cluster.h"

#include "sim/translate/host_compiler.h"
#include "sim/translate/translator.h"

namespace paag {

Cluster::Cluster(const Settings& machine, const Program& program, MainMemory& contents,
                 const RunOptions& options, Host& host)
    : settings(machine),
      observer(options.observer),
      code(program),
      memory(contents),
      dcache_layout(settings),
      dcaches(size_t{dcache_layout.size} * settings.pe_count()),
      bank(settings),
      columns(settings.array_cols, ColumnController(settings, bank)),
      controller(*this, program.entry(), options.mode, host),
      host_port(memory, host),
      regions(memory, [this](int worker, Cycle cycle) {
        return worker == Host::kSerial ? total_at(cycle) : counters_at(pes[worker], cycle);
      }) {
  if (options.engine == Engine::Fast && observer == nullptr) {
    const uint32_t hot_count = options.translation.hot_count;
    compiler_ = std::make_unique<HostCompiler>(options.translation.cache_folder);
    mimd_translator_ =
        std::make_unique<Translator>(settings, code, Mode::Mimd, hot_count, *compiler_);
    simd_translator_ =
        std::make_unique<Translator>(settings, code, Mode::Simd, hot_count, *compiler_);
  }

  const uint32_t cols = settings.array_cols;
  pes.reserve(settings.pe_count());
  for (uint32_t index = 0; index < settings.pe_count(); ++index) {
    const DataCache dcache(dcache_layout, dcaches.data() + size_t{index} * dcache_layout.size);
    pes.emplace_back(settings, index, dcache, columns[index % cols]);
  }
  for (Pe& pe : pes) {
    for (const Direction to : {kNorth, kEast, kSouth, kWest}) {
      const PeCoord other = neighbour(pe.coord, to);
      if (!is_on_array(other, settings)) continue;
      pe.outbound[to] = &pes[other.row * cols + other.col].inbound[opposite(to)];
    }
    sequencers.emplace_back(*this, pe.index, std::span(&pe, 1), Mode::Mimd, mimd_translator_.get());
  }
  for (size_t first = 0; first < pes.size(); first += cols) {
    sequencers.emplace_back(*this, sequencers.size(), std::span(pes).subspan(first, cols),
                            Mode::Simd, simd_translator_.get());
  }
}

Cluster::~Cluster() = default;

Counters Cluster::counters_at(const Pe& pe, Cycle cycle) {
  own_sequencer(pe).settle();
  row_sequencer(pe).settle();
  Counters counters = pe.counters;
  counters.add(own_sequencer(pe).counters_at(cycle));
  Counters row = row_sequencer(pe).counters_at(cycle);
  counters[Counter::MaskedStall] =
      counters[Counter::Issues] + row[Counter::Issues] - counters.instructions();
  if (pe.coord.col != 0) row[Counter::Issues] = row[Counter::IcacheMisses] = 0;
  counters.add(row);
  counters[Counter::IdleStall] = cycle - counters.instructions() - counters.stalls();
  return counters;
}

Counters Cluster::total_at(Cycle cycle) {
  Counters total;
  for (const Pe& pe : pes) total.add(counters_at(pe, cycle));
  return total;
}

TranslationReport Cluster::translation_report() {
  TranslationReport report = compiler_ ? compiler_->report() : TranslationReport{};
  for (Sequencer& sequencer : sequencers) {
    sequencer.settle();
    report.instructions += sequencer.translated_instructions();
  }
  return report;
}

}  // namespace paag
