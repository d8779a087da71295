#include "traces/race_checker.h"

#include <bit>

#include "sim/pe/pe.h"
#include "sim/simd/lanes.h"

namespace paag {
namespace {

// So that a table which every PE reads costs no more than this to check.
constexpr size_t kMostTouches = 16;

constexpr size_t kMostRaces = 256;

template <class Item>
Item take_first(std::deque<Item>& queue) {
  Item first = std::move(queue.front());
  queue.pop_front();
  return first;
}

}  // namespace

RaceChecker::RaceChecker(const Settings& settings)
    : cols_(settings.array_cols),
      scratchpad_bytes_(settings.scratchpad_bytes()),
      order_(settings.pe_count()),
      pes_(settings.pe_count()) {}

RaceChecker::Touch RaceChecker::touch_of(const Execution& execution, Touch::Way way,
                                         bool writes) const {
  return {order_.stamp(execution.pe),          execution.pc, execution.link,
          static_cast<uint16_t>(execution.pe), way,          writes};
}

void RaceChecker::executed(const Execution& execution) {
  const Instruction& inst = *execution.inst;
  const uint32_t pe = execution.pe;
  for (const uint32_t from : Lanes{inst.receives})
    order_.hear(pe, take_first(pes_[pe].inbound[from]));
  if (inst.accesses_cache()) {
    const Address address = execution.a + execution.b;
    const bool is_cached = address - PAAG_SCRATCHPAD_BASE >= scratchpad_bytes_;
    touch(is_cached ? address : in_scratchpad(pe, address), inst.access_bytes,
          touch_of(execution, is_cached ? Touch::Cached : Touch::Scratchpad,
                   inst.unit == Unit::Store),
          order_.known(pe));
  }
  if (inst.unit == Unit::System) follow_system(execution);
  if (inst.sends == kNoDirection) return;
  pes_[number_of(neighbour(coord_of(pe), inst.sends))].inbound[opposite(inst.sends)].push_back(
      order_.signal(pe));
}

void RaceChecker::follow_system(const Execution& execution) {
  const Op op = execution.inst->op;
  const uint32_t pe = execution.pe;
  Pe& own = pes_[pe];
  const bool fences = op == Op::Barrier || op == Op::Switch || op == Op::Host;
  if (fences || op == Op::Release || op == Op::End) order_.release(pe);
  if (fences || op == Op::Acquire) order_.acquire(pe);
  switch (op) {
    case Op::Barrier:
    case Op::Switch:
    case Op::Reduce:
      own.meeting_acquires = fences;
      break;
    case Op::Launch:
    case Op::End:
      finish_transfers(pe, std::nullopt);
      in_launch_ |= op == Op::Launch && (execution.c & PAAG_LAUNCH_MORE_FOLLOW) == 0;
      break;
    case Op::Send: {
      const News news = order_.signal(pe);
      Place::from_word(execution.a).for_each([&](PeCoord to) {
        pes_[number_of(to)].mail[pe].push_back(news);
      });
      break;
    }
    case Op::Receive:
      order_.hear(pe, take_first(own.mail[number_of(Place::from_word(execution.sender).first())]));
      break;
    case Op::RemoteLoad:
    case Op::RemoteStore:
      touch(in_scratchpad(number_of(Place::from_word(execution.b).first()), execution.a),
            kWordBytes, touch_of(execution, Touch::Scratchpad, op == Op::RemoteStore),
            order_.known(pe));
      break;
    case Op::DmaShape:
      own.next_shape = {execution.a, execution.b, execution.c};
      break;
    case Op::DmaGet:
    case Op::DmaPut:
      own.transfers.push_back(
          {execution.result,
           {execution.a, execution.b, execution.c, std::exchange(own.next_shape, {}),
            op == Op::DmaPut, 0, execution.pc, execution.link},
           order_.known(pe)});
      break;
    case Op::DmaWait:
      finish_transfers(pe, execution.a);
      break;
    default:
      break;
  }
}

// A transfer comes after what its PE knew at the start, and before what it does after the wait.
void RaceChecker::finish_transfers(uint32_t pe, std::optional<uint32_t> last_ticket) {
  auto& open = pes_[pe].transfers;
  while (!open.empty() &&
         (!last_ticket || static_cast<int32_t>(*last_ticket - open.front().ticket) >= 0)) {
    auto [ticket, rest, known] = take_first(open);
    Touch access{order_.stamp(pe),          rest.pc,    rest.link,
                 static_cast<uint16_t>(pe), Touch::Dma, false};
    const auto fits = [this](const Transfer& row) {
      return row.row_bytes != 0 &&
             uint64_t{row.scratchpad - PAAG_SCRATCHPAD_BASE} + row.row_bytes <= scratchpad_bytes_;
    };
    for (; rest.shape.rows != 0 && fits(rest); rest.next_row()) {
      access.writes = rest.is_put;
      touch(rest.memory, rest.row_bytes, access, known);
      access.writes = !rest.is_put;
      touch(in_scratchpad(pe, rest.scratchpad), rest.row_bytes, access, known);
    }
  }
}

void RaceChecker::atomic_performed(const Execution& execution) {
  if (!in_launch_) return;
  const Op op = execution.inst->op;
  const bool writes =
      op != Op::Load && (op != Op::ReplaceIfEqual || execution.result == execution.b);
  View& told = atomics_.try_emplace(execution.a / kWordBytes, order_.nothing()).first->second;
  order_.hear(execution.pe, told);
  touch(execution.a, execution.inst->access_bytes, touch_of(execution, Touch::Atomic, writes),
        order_.known(execution.pe));
  if (writes) HappensBefore::learn(told, order_.signal(execution.pe));
}

void RaceChecker::met(Place scope) {
  std::vector<uint32_t> members;
  scope.for_each([&](PeCoord pe) { members.push_back(number_of(pe)); });
  order_.meet(members);
  for (const uint32_t pe : members) {
    if (pes_[pe].meeting_acquires) order_.acquire(pe);
  }
}

// Launches and serial code follow each other, with a release and an acquire between.
void RaceChecker::launch_ended() {
  in_launch_ = false;
  pages_ = {};
  atomics_ = {};
}

void RaceChecker::touch(Location location, uint32_t bytes, Touch now, const View& known) {
  if (!in_launch_) return;
  for (const Location end = location + bytes; location < end; location = (location | 3) + 1) {
    const Location word = location / kWordBytes;
    now.bytes = 0xfU << location % kWordBytes &
                ~(~0U << std::min<Location>(end - word * kWordBytes, kWordBytes));
    std::vector<Touch>& touches = pages_[word / kPageWords][word % kPageWords];
    for (Touch& earlier : touches) {
      if ((earlier.bytes & now.bytes) == 0) continue;
      check(earlier, now, word, known);
      const bool is_alike =
          earlier.pe == now.pe && earlier.way == now.way && earlier.writes == now.writes;
      if (is_alike || (now.writes && now.way != Touch::Atomic)) earlier.bytes &= ~now.bytes;
    }
    std::erase_if(touches, [](const Touch& earlier) { return earlier.bytes == 0; });
    if (touches.size() == kMostTouches) {
      touches.erase(std::ranges::find_if(touches, [](const Touch& earlier) {
        return !earlier.writes || earlier.way == Touch::Atomic;
      }));
    }
    touches.push_back(now);
  }
}

void RaceChecker::check(const Touch& earlier, const Touch& now, Location word, const View& known) {
  if (earlier.pe == now.pe || (!earlier.writes && !now.writes)) return;
  if (earlier.way == Touch::Atomic && now.way == Touch::Atomic) return;
  const auto covers = [&](const View& view) {
    const HappensBefore::Progress progress = (*view)[earlier.pe];
    return earlier.stamp <=
           (earlier.way == Touch::Cached && earlier.writes ? progress.released : progress.done);
  };
  if (covers(now.way == Touch::Cached && !now.writes ? order_.acquired(now.pe) : known)) return;

  const auto is_the_same = [&](const Race& race) {
    return race.first.pc == earlier.pc && race.second.pc == now.pc;
  };
  if (races_.size() == kMostRaces || std::ranges::any_of(races_, is_the_same)) return;
  Race::Lack lack = earlier.stamp <= (*known)[earlier.pe].done ? Race::Release : Race::Signal;
  if (covers(known)) lack = Race::Acquire;
  races_.push_back({earlier, now,
                    word * kWordBytes + std::countr_zero<uint32_t>(earlier.bytes & now.bytes),
                    lack});
}

}  // namespace paag
