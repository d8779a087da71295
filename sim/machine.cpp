#include "sim/machine.h"

#include "sim/translate/host_compiler.h"
#include "sim/translate/translator.h"
#include "support/error.h"

namespace paag {

Machine::Machine(const Settings& chosen, const Program& program, MainMemory& contents,
                 const RunOptions& options, Host& host)
    : settings(chosen),
      observer(options.observer),
      translates(observer == nullptr),
      code(program, options.translation.breakpoints),
      memory(contents),
      dcache_layout(settings, code.uses_scratchpad()),
      // The idle lanes of the last, narrow cluster reach beyond the last PE.
      dcaches(size_t{dcache_layout.size} * (settings.pe_count() + settings.simd_width())),
      pes(make_pes()),
      sequencers(arena.resource()),
      fabric(*this, options.outer_memory),
      controller(*this, program.entry(), options, host),
      host_port(memory, host, &fabric, options.takes_jobs),
      regions(memory, settings.pe_count(),
              [this](int pe, Cycle cycle) {
                return pe == Host::kSerial ? total_at(cycle, Place::whole(settings))
                                           : counters_at(pes[pe], cycle);
              }),
      rows_across_(Place::whole(settings).clusters(settings).cols) {
  if (options.engine != Engine::Reference) {
    compiler_ = std::make_unique<HostCompiler>(options.translation.cache_folder);
    mimd_translator_ = std::make_unique<Translator>(settings, code, Mode::Mimd,
                                                    options.translation.mimd, *compiler_);
    simd_translator_ = std::make_unique<Translator>(settings, code, Mode::Simd,
                                                    options.translation.simd, *compiler_);
  }

  for (Pe& pe : pes) {
    for (const Direction to : {kNorth, kEast, kSouth, kWest}) {
      const PeCoord other = neighbour(pe.coord, to);
      if (Place::whole(settings).contains(other))
        pe.outbound[to] = &pe_at(other).inbound[opposite(to)];
    }
    if (pe.policy->prefetches())
      pe.prefetches = std::make_unique<PrefetchBuffer>(*this, pe, *pe.policy);
    pe.driver = &sequencers.emplace_back(*this, pe.index, std::span(&pe, 1), Mode::Mimd,
                                         mimd_translator_.get());
  }
  for (Pe& pe : pes) {
    if (pe.coord.col % settings.cluster_cols != 0) continue;
    const uint32_t lanes = std::min(settings.cluster_cols, settings.array_cols - pe.coord.col);
    sequencers.emplace_back(*this, sequencers.size(), std::span(&pe, lanes), Mode::Simd,
                            simd_translator_.get());
  }
}

Machine::~Machine() = default;

std::pmr::vector<Pe> Machine::make_pes() {
  constexpr std::array kMakers{
#define PAAG_CACHE_POLICY(name) make_##name##_policy,
#include "config/cache_policies.def"
#undef PAAG_CACHE_POLICY
  };
  std::pmr::vector<Pe> made(arena.resource());
  made.reserve(settings.pe_count());
  for (uint32_t index = 0; index < settings.pe_count(); ++index) {
    made.emplace_back(settings, index, dcache_layout,
                      dcaches.data() + size_t{index} * dcache_layout.size,
                      kMakers[settings.pe_dcache_policy](settings, dcache_layout.shape));
  }
  return made;
}

bool Machine::is_busy() const {
  return std::ranges::any_of(controller.sequencers(), &Sequencer::is_busy);
}

void Machine::load(const Program& part) {
  const bool had_remote_accesses = code.reaches_other_scratchpads();
  code.append(part);
  PAAG_CHECK(code.reaches_other_scratchpads() == had_remote_accesses);
  memory.load(part);
  for (Sequencer& sequencer : sequencers) sequencer.cover_code();
  if (compiler_ == nullptr) return;
  mimd_translator_->cover_code();
  simd_translator_->cover_code();
}

Counters Machine::counters_at(const Pe& pe, Cycle cycle) {
  Sequencer& own = own_sequencer(pe);
  own.settle();
  pe.driver->settle();
  Counters counters = pe.counters;
  uint64_t issues = pe.row_issues + own.add_counters(counters, pe, cycle);
  if (pe.driver != &own) issues += pe.driver->add_counters(counters, pe, cycle);
  counters[Counter::MaskedStall] = issues - counters.instructions();
  counters[Counter::IdleStall] = cycle - counters.instructions() - counters.stalls();
  return counters;
}

Counters Machine::total_at(Cycle cycle, Place place) {
  Counters total;
  place.for_each([&](PeCoord pe) { total.add(counters_at(pe_at(pe), cycle)); });
  return total;
}

TranslationReport Machine::translation_report() {
  TranslationReport report = compiler_ ? compiler_->report() : TranslationReport{};
  for (Sequencer& sequencer : sequencers) {
    sequencer.settle();
    report.instructions += sequencer.translated_instructions();
  }
  return report;
}

}  // namespace paag
