#include "compiler/pipeline/pipelines.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/GlobalsModRef.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>

#include <set>

#include "compiler/pipeline/costs.h"
#include "compiler/pipeline/marked_loop.h"
#include "compiler/pipeline/refusals.h"
#include "compiler/pipeline/stages.h"

namespace paag::pipeline {

using namespace llvm;

namespace {

// A smaller estimated gain does not pay for the launch.
constexpr double kLeastSpeedup = 1.1;

// A copy with less to do would spend most of its time on starting.
constexpr double kLeastCycles = 500;

// A task with this share of its stage is what keeps the stage from being faster.
constexpr double kDominantShare = 0.6;

std::string count_of(size_t count, const char* thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

class LoopPipeliner {
 public:
  LoopPipeliner(Loop& loop, const Settings& machine, FunctionAnalysisManager& analyses)
      : function_(*loop.getHeader()->getParent()),
        machine_(machine),
        analyses_(analyses),
        memory_(loop, analyses),
        why_one_copy_(why_dependent(loop, memory_)),
        outline_(loop, memory_, !why_one_copy_, analyses),
        dependences_(outline_, memory_, loop, analyses),
        graph_(cost_graph(outline_, memory_, dependences_, machine, analyses)),
        serial_(mapping::cut(graph_, 1)) {}

  void run(int most_stages, FunctionPassManager& simplify, Outcome& outcome) {
    std::vector<mapping::Mapping> cuts = choose_cuts(most_stages);
    if (cuts.empty()) {
      outcome.dot = mapping::to_dot(graph_, serial_, "serial");
      if (most_stages == 1) throw Refusal("it asks for one stage, and {}", *why_one_copy_);
      throw Refusal("{}", limit_of(serial_).value_or(fmt::format(
                              "it has too little work to share, and {}", *why_one_copy_)));
    }
    report(cuts, outcome);
    const StageMaker maker{
        outline_, dependences_, analyses_, simplify, function_.getName().str(), !why_one_copy_};
    Constant* pipeline = nullptr;
    for (const mapping::Mapping& cut : reverse(cuts)) {
      pipeline = maker.make(cut, pipeline, /*unrolls=*/&cut == &cuts.front());
    }
    // An inner loop may be of any length.
    const bool is_flat = dependences_.loop().isInnermost();
    outline_.launch_before_loop(*pipeline, is_flat ? 1 + kLeastCycles / cuts[0].period() : 1);
    outcome.pipelined = true;
  }

 private:
  // The cut that was asked for, then those for arrays with too few PEs for it.
  std::vector<mapping::Mapping> choose_cuts(int most_stages) const {
    std::vector<mapping::Mapping> cuts;
    for (int stages = most_stages; stages > 1; stages = (cuts.back().stages.size() + 1) / 2) {
      mapping::Mapping cut = mapping::cut(graph_, stages);
      if (cut.period() * kLeastSpeedup > serial_.period()) break;
      cuts.push_back(std::move(cut));
      if (!why_one_copy_) break;
    }
    if (!why_one_copy_) cuts.push_back(serial_);
    return cuts;
  }

  // The dependences that keep the slowest stage from being cut further, if any do.
  std::optional<std::string> limit_of(const mapping::Mapping& cut) const {
    const mapping::Stage& stage = cut.stages[cut.bottleneck()];
    const auto alone = [&](int task) {
      return graph_.tasks[task].cycles + graph_.stalls(std::span(&task, 1));
    };
    const int heaviest = std::ranges::max(stage.tasks, {}, alone);
    const Task& task = dependences_.tasks()[heaviest];
    if (task.bond.empty() ||
        alone(heaviest) < kDominantShare * (stage.cycles - graph_.stage_cycles)) {
      return std::nullopt;
    }
    return fmt::format("{} must stay in one stage, since {}", name_of_lines(task.lines), task.bond);
  }

  // With every task named after the whole of its stage.
  mapping::Graph named_by_stage(const mapping::Mapping& cut) const {
    mapping::Graph graph = graph_;
    for (const mapping::Stage& stage : cut.stages) {
      std::set<unsigned> lines;
      for (const int task : stage.tasks) lines.merge(std::set(dependences_.tasks()[task].lines));
      for (const int task : stage.tasks) graph.tasks[task].name = name_of_lines(lines);
    }
    return graph;
  }

  void report(std::span<const mapping::Mapping> cuts, Outcome& outcome) const {
    mapping::Mapping cut = cuts[0];
    const int stages = cut.stages.size();
    outcome.summary = fmt::format(
        "pipeline of {} in '{}': about {:.1f} cycles an iteration, against {:.1f} on one PE",
        count_of(stages, "stage"), demangle(function_.getName()), cut.period(), serial_.period());
    const int copies = machine_.array_rows * machine_.array_cols / stages;
    if (copies > 0) mapping::place(cut, machine_.array_rows, machine_.array_cols);
    outcome.dot = mapping::to_dot(graph_, cut, outcome.summary);

    std::vector<std::string>& notes = outcome.notes;
    const std::string lines = mapping::describe(named_by_stage(cut), cut);
    for (const StringRef line : split(StringRef(lines).rtrim(), '\n')) notes.push_back(line.str());
    if (const auto limit = limit_of(cut)) notes.push_back("the bottleneck: " + *limit);
    notes.push_back(why_one_copy_
                        ? "one copy runs, since " + *why_one_copy_
                        : fmt::format("iterations are independent, so a copy runs on every {}",
                                      stages == 1 ? "PE" : count_of(stages, "PE")));
    if (!why_one_copy_ &&
        any_of(memory_.conflicts, [](const Conflict& each) { return each.carried; })) {
      notes.back() += ", unless the strides at run time let two of them write one place";
    }
    for (size_t next = 1; next < cuts.size(); ++next) {
      notes.push_back(fmt::format("on fewer than {} PEs: {} of about {:.1f} cycles{}",
                                  cuts[next - 1].stages.size(),
                                  count_of(cuts[next].stages.size(), "stage"), cuts[next].period(),
                                  why_one_copy_ ? "" : " on each"));
    }
    std::set<std::string> pairs;
    const auto name = [&](int extent) {
      return variable_name(*getUnderlyingObject(memory_.extents[extent].base), "another array");
    };
    for (const auto& [one, other] : memory_.apart) {
      const auto [first, second] = std::minmax({name(one), name(other)});
      if (first != second) pairs.insert(fmt::format("{} with {}", first, second));
    }
    if (!pairs.empty()) {
      notes.push_back(
          fmt::format("it runs serially whenever these overlap: {}", fmt::join(pairs, ", ")));
    }
  }

  Function& function_;
  const Settings& machine_;
  FunctionAnalysisManager& analyses_;
  MemoryUse memory_;
  std::optional<std::string> why_one_copy_;
  Outline outline_;
  Dependences dependences_;
  mapping::Graph graph_;
  mapping::Mapping serial_;
};

}  // namespace

std::vector<Outcome> make_pipelines(Module& module, ModuleAnalysisManager& module_analyses,
                                    FunctionPassManager& simplify, std::span<const int> stages,
                                    const Settings& machine) {
  // Stages get the addresses of globals in ways that it has ruled out.
  PreservedAnalyses all_but_globals = PreservedAnalyses::all();
  all_but_globals.abandon<GlobalsAA>();
  module_analyses.invalidate(module, all_but_globals);
  FunctionAnalysisManager& analyses =
      module_analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();

  std::vector<Function*> functions;
  for (Function& function : module) {
    if (has_marked_loop(function)) functions.push_back(&function);
  }
  for (Function* function : functions) flatten_marked_loops(*function, analyses, simplify);

  std::vector<Outcome> outcomes;
  for (Function* function : functions) {
    SmallPtrSet<const BasicBlock*, 16> in_pipelines;
    for (const MarkedLoop& marked : take_marked_loops(*function, analyses)) {
      analyses.invalidate(*function, PreservedAnalyses::none());
      Loop& loop = *canonical_loops(*function, analyses).getLoopFor(marked.header);
      Outcome& outcome = outcomes.emplace_back();
      outcome.pragma = marked.pragma;
      try {
        if (function->hasOptNone()) throw Refusal("its function is marked optnone");
        if (in_pipelines.contains(marked.header)) throw Refusal("it lies within another pipeline");
        check_movable(loop);
        LoopPipeliner(loop, machine, analyses).run(stages[marked.pragma], simplify, outcome);
        in_pipelines.insert(loop.block_begin(), loop.block_end());
      } catch (const Refusal& refusal) {
        outcome.summary = refusal.what();
      }
    }
  }
  return outcomes;
}

}  // namespace paag::pipeline
