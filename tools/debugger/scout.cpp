#include "tools/debugger/scout.h"

#include "isa/host_math.h"
#include "isa/semantics.h"
#include "sim/machine.h"

namespace paag::debugger {
namespace {

// Cycles times PEs in one stretch of the log, which bounds its length.
constexpr Cycle kFullStretch = 1 << 15;
constexpr Cycle kSparseStretch = 1 << 20;
constexpr Cycle kShortestStretch = 64;

// Each step back costs a run from the start, so the steps grow fast.
constexpr Cycle kLookBackGrowth = 16;

RunOptions scouting(RunOptions options, const Scout::Interest& interest) {
  options.engine = Engine::Fast;
  if (interest.bytes.empty()) options.translation.breakpoints = interest.code;
  return options;
}

void keep(Scout::Find& find, Cycle stop, const Issue& issue) {
  if (stop != find.stop) find = {stop, {}};
  find.issues.push_back(issue);
}

}  // namespace

bool Written::overlaps(Address first, uint32_t size) const {
  for (uint32_t row = 0; bytes != 0 && row < rows; ++row) {
    const Address begin = address + row * stride;
    if (begin - first < size || first - begin < bytes) return true;
  }
  return false;
}

Scout::Scout(const Origin& origin, Interest interest)
    : interest_(std::move(interest)),
      replay_(origin, scouting(origin.options, interest_), nullptr),
      stretch_(
          std::max(kShortestStretch, (interest_.is_everything() ? kFullStretch : kSparseStretch) /
                                         origin.settings.pe_count())),
      executed_(origin.settings.pe_count()),
      shapes_(origin.settings.pe_count()) {}

Written Scout::written_by(const Execution& execution) {
  const auto& [inst, pe] = std::tie(*execution.inst, execution.pe);
  Written written{.address = execution.a, .owner = pe, .old_value = execution.result};
  if (inst.unit == Unit::Store) {
    written.address += execution.b;
    written.bytes = inst.access_bytes;
    written.value = execution.c;
  } else if (inst.unit == Unit::Atomic) {
    const uint32_t b = execution.b & ~0U >> (32 - 8 * inst.access_bytes);
    if (inst.op == Op::Load || (inst.op == Op::ReplaceIfEqual && execution.result != b)) return {};
    written.bytes = inst.access_bytes;
    written.value = Semantics<HostMath>().result(inst.op, execution.result, b, execution.c);
  } else if (inst.op == Op::RemoteStore) {
    written.bytes = kWordBytes;
    written.owner = replay_.machine().pe_at(Place::from_word(execution.b).first()).index;
    written.value = execution.c;
  } else if (inst.op == Op::DmaShape) {
    shapes_[pe] = {execution.a, execution.b, execution.c};
  } else if (inst.op == Op::DmaGet || inst.op == Op::DmaPut) {
    const Transfer::Shape shape = std::exchange(shapes_[pe], {});
    const bool is_put = inst.op == Op::DmaPut;
    written.address = is_put ? execution.b : execution.a;
    written.bytes = execution.c;
    written.rows = shape.rows;
    written.stride = is_put ? shape.memory_stride : shape.scratchpad_stride;
  } else if (inst.op == Op::Host && execution.a == PAAG_HOST_READ) {
    written.address = execution.b;
    written.bytes = execution.result;
  }
  return written;
}

void Scout::executed(const Execution& execution) {
  const Unit unit = execution.inst->unit;
  if (unit != Unit::Store && unit != Unit::Atomic && unit != Unit::System) return;
  const Written written = written_by(execution);
  const auto is_hit = [&](const auto& range) {
    return written.overlaps(range.first, range.second);
  };
  if (interest_.is_everything() || std::ranges::any_of(interest_.bytes, is_hit))
    executed_[execution.pe] = written;
}

void Scout::retired(const Retirement& retirement) {
  Written& written = executed_[retirement.pe];
  if (written.bytes == 0 && !interest_.is_everything() &&
      !std::ranges::binary_search(interest_.code, retirement.pc)) {
    return;
  }
  const Machine& machine = replay_.machine();
  const Instruction& inst = machine.code.at(retirement.pc);
  log_.push_back({retirement.cycle,
                  {retirement.pe, retirement.thread},
                  retirement.pc,
                  inst.op,
                  inst.unit,
                  machine.controller.in_launch(),
                  std::exchange(written, {})});
}

bool Scout::cover(Cycle cycle) {
  if (cycle >= begin_ && cycle < end_) return true;
  if (replay_.ending() && cycle >= replay_.ending()->last) return false;
  replay_.go_to(cycle);
  if (replay_.is_at_end()) return false;
  for (const Pe& pe : replay_.machine().pes) shapes_[pe.index] = pe.dma.next_shape;
  log_.clear();
  replay_.go_to(cycle + stretch_, this);
  begin_ = cycle;
  end_ = replay_.now();
  // Other PEs run on after a stop.
  if (replay_.is_at_end()) std::erase_if(log_, [&](const Issue& one) { return one.cycle >= end_; });
  return cycle < end_;
}

Scout::Find Scout::find_next(Cycle now, Cycle limit, const Test& test, const Patience& patience) {
  Find find;
  for (Cycle from = now; from <= std::min(limit, find.stop) && cover(from); from = end_) {
    for (const Issue& issue : log_) {
      if (issue.cycle < from) continue;
      const Cycle stop = test(issue);
      if (stop != kNever && stop > now && stop <= std::min(limit, find.stop))
        keep(find, stop, issue);
    }
    if (find.stop == kNever && !patience(std::min(end_ - 1, limit))) break;
  }
  return find;
}

Scout::Find Scout::find_last(Cycle now, Cycle limit, const Test& test, const Patience& patience) {
  Find find;
  const bool is_translated = !interest_.code.empty() && interest_.bytes.empty();
  Cycle reach = is_translated ? now : stretch_;
  for (Cycle upto = now; upto > 0 && upto >= limit && find.stop == kNever;) {
    const bool is_logged = begin_ < upto && upto <= end_;
    const Cycle first = is_logged ? begin_ : upto - std::min(upto, reach);
    if (!is_logged) reach = std::min(now, reach * kLookBackGrowth);
    for (Cycle from = first; from < upto && cover(from); from = end_) {
      for (const Issue& issue : log_) {
        if (issue.cycle < from || issue.cycle >= upto) continue;
        const Cycle stop = test(issue);
        if (stop < now && stop >= (find.stop == kNever ? limit : find.stop))
          keep(find, stop, issue);
      }
      if (!patience(from)) return {};
    }
    upto = first;
  }
  return find;
}

}  // namespace paag::debugger
