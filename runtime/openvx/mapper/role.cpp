#include "runtime/openvx/mapper/role.h"

#include <algorithm>
#include <cmath>

#include "kernels/abi/machine.h"
#include "runtime/openvx/array.h"
#include "runtime/openvx/storage.h"

namespace paag::vx {
namespace {

constexpr uint32_t kBase = PAAG_SCRATCHPAD_BASE;
constexpr int kBurstBytes = 32;   // a row crosses a channel in these
constexpr int kSlackBytes = 256;  // what a row function may read beyond the last ring

// The driver's costs in cycles.
constexpr double kTickCycles = 15, kTransferCycles = 24, kBorderCycles = 45;
constexpr double kPrepareCycles = 110, kPieceCycles = 250;
constexpr double kFetchQueueCycles = 20;  // behind DMA

}  // namespace

Role::Role(const Fusion& fusion, const mapping::Mapping& chain, int stage, int replica, int strip)
    : fusion_(fusion), strip_(strip), rings_(fusion.planes.size()), states_(fusion.steps.size()) {
  const mapping::Stage& own = chain.stages[stage];
  for (const int step : own.tasks) note_reads(step, span_of_step(step, replica, own.replicas));

  // A plane passes through every PE from its writer's first to its last reader's last.
  const auto leaves = [&](const FusedPlane& plane, int from_stage, int from_replica) {
    if (plane.writer < 0 || from_stage < chain.stage_of[plane.writer]) return false;
    int last = chain.stage_of[plane.writer];
    for (size_t step = 0; step < fusion.steps.size(); ++step) {
      for (const int input : fusion.steps[step].inputs) {
        if (&fusion.planes[input] == &plane) last = std::max(last, chain.stage_of[step]);
      }
    }
    return last > chain.stage_of[plane.writer] &&
           (from_stage < last ||
            (from_stage == last && from_replica + 1 < chain.stages[last].replicas));
  };
  const int stage_before = replica > 0 ? stage : stage - 1;
  const int replica_before =
      replica > 0 || stage == 0 ? replica - 1 : chain.stages[stage - 1].replicas - 1;

  const int planes = fusion.planes.size();
  std::vector<int> received;
  for (int plane = 0; plane < planes; ++plane) {
    if (!leaves(fusion.planes[plane], stage_before, replica_before)) continue;
    add(Kind::Receive, plane, span_on_channel(plane, chain, stage_before, replica_before));
    received.push_back(plane);
  }
  for (const int plane : received) add_border(plane, fusion.planes[plane].lead);
  for (int plane = 0; plane < planes; ++plane) {
    if (fusion.planes[plane].writer < 0 && rings_[plane].used) add_fetch(plane);
  }
  for (const int step : own.tasks) add_step(step, span_of_step(step, replica, own.replicas));
  for (int plane = 0; plane < planes; ++plane) {
    if (!leaves(fusion.planes[plane], stage, replica)) continue;
    add(Kind::Send, plane, span_on_channel(plane, chain, stage, replica));
  }
  std::ranges::stable_sort(
      actions_, {}, [](const Action& action) { return std::min(action.kind, Kind::Compute); });
  lay_out();
}

paag_vx_span Role::span_of_step(int step, int replica, int replicas) const {
  const FusedStep& fused = fusion_.steps[step];
  const Margin& margin = fused.margin;
  const int width = margin.left + (strip_ << fused.rate.shift_x) + margin.right;
  const auto boundary = [&](int part) {
    const int share = (width * part / replicas + PAAG_VX_CHUNK / 2) / PAAG_VX_CHUNK * PAAG_VX_CHUNK;
    return (part == replicas ? width : std::min(width, share)) - margin.left;
  };
  return {0,
          0,
          0,
          0,
          fused.rate.shift_x,
          fused.rate.shift_y,
          boundary(replica),
          boundary(replica + 1),
          margin.above,
          margin.below,
          margin.below,
          static_cast<int32_t>(fused.step->row.width),
          static_cast<int32_t>(fused.step->row.height)};
}

paag_vx_span Role::span_of_plane(int plane, int from, int to, int above, int below,
                                 int lead) const {
  const FusedPlane& fused = fusion_.planes[plane];
  return {0,
          0,
          0,
          0,
          fused.rate.shift_x,
          fused.rate.shift_y,
          from,
          to,
          above,
          below,
          lead,
          static_cast<int32_t>(fused.plane.width),
          static_cast<int32_t>(fused.plane.height)};
}

// As it leaves that PE: all of the plane that has been written so far.
paag_vx_span Role::span_on_channel(int plane, const mapping::Mapping& chain, int stage,
                                   int replica) const {
  const FusedPlane& fused = fusion_.planes[plane];
  const paag_vx_span whole = span_of_step(fused.writer, 0, 1);
  const int to = stage == chain.stage_of[fused.writer]
                     ? span_of_step(fused.writer, replica, chain.stages[stage].replicas).to
                     : whole.to;
  const int scale = 1 << (fused.rate.shift_x - whole.shift_x);
  return span_of_plane(plane, whole.from * scale, to * scale, fused.margin.above,
                       fused.margin.below, fused.lead);
}

void Role::touch(int plane, int from, int to, int oldest, int newest) {
  Ring& ring = rings_[plane];
  ring.used = true;
  ring.from = std::min(ring.from, from);
  ring.to = std::max(ring.to, to);
  ring.oldest = std::min(ring.oldest, oldest);
  ring.newest = std::max(ring.newest, newest);
}

void Role::note_reads(int step, const paag_vx_span& span) {
  const FusedStep& fused = fusion_.steps[step];
  for (size_t i = 0; i < fused.inputs.size(); ++i) {
    const RowInput& input = fused.step->row.inputs[i];
    const Margin window = window_of({-span.from, span.to, span.above, span.below}, input);
    const int radius_x = input.radius_x;
    const int radius_y = input.radius_y;
    Ring& ring = rings_[fused.inputs[i]];
    ring.read_from = std::min(ring.read_from, -window.left);
    ring.read_to = std::max(ring.read_to, window.right);
    ring.above = std::max(ring.above, window.above);
    ring.below = std::max(ring.below, window.below);
    ring.reach = std::max(ring.reach, radius_y + 1);
    Margin& beyond = ring.beyond_edges;
    beyond.left = std::max(beyond.left, radius_x);
    beyond.above = std::max(beyond.above, radius_y);
    beyond.right =
        std::max<int>(beyond.right, span.width * input.scale_x + radius_x - input.plane.width);
    beyond.below =
        std::max<int>(beyond.below, span.height * input.scale_y + radius_y - input.plane.height);
    touch(fused.inputs[i], -window.left, window.right, window.below - 2 * radius_y, window.below);
  }
}

void Role::add(Kind kind, int subject, paag_vx_span span) {
  const int rate = 1 << span.shift_y;
  if (kind != Kind::Compute) {
    const int overrun = kind == Kind::Receive ? divide_up(kBurstBytes, pixel_bytes(subject)) : 0;
    touch(subject, span.from, span.to + overrun, span.lead - (kind == Kind::Store ? rate : 0),
          span.lead + rate - 1);
  }
  for (int row = 0; row < rate; ++row, ++span.lead) {
    actions_.push_back({kind, subject, span});
    header_.warm_up_ticks = std::max(header_.warm_up_ticks, (span.lead + span.above) / rate);
  }
}

void Role::add_fetch(int plane) {
  const Ring& ring = rings_[plane];
  const int lead = ring.below + (1 << fusion_.planes[plane].rate.shift_y);
  add(Kind::Fetch, plane,
      span_of_plane(plane, ring.read_from, ring.read_to, ring.above, ring.below, lead));
  add_border(plane, ring.below);
}

void Role::add_border(int plane, int lead) {
  Ring& ring = rings_[plane];
  Margin& beyond = ring.beyond_edges;
  if (beyond.left + beyond.right + beyond.above + beyond.below == 0) return;
  beyond.left = std::max(beyond.left, 1);
  beyond.right = std::max(beyond.right, 1);
  paag_vx_span span =
      span_of_plane(plane, ring.read_from, ring.read_to, ring.above, ring.below, lead);
  span.height += beyond.below;
  add(Kind::Border, plane, span);
  // A row of the border is copied in pairs of words, from the row before.
  touch(plane, span.from - beyond.left, span.to + beyond.right + 8, lead - (beyond.below > 0),
        lead);
}

void Role::add_step(int step, const paag_vx_span& span) {
  add(Kind::Compute, step, span);
  const FusedStep& fused = fusion_.steps[step];
  for (size_t i = 0; i < fused.outputs.size(); ++i) {
    const int plane = fused.outputs[i];
    const FusedPlane& written = fusion_.planes[plane];
    const RowOutput& output = fused.step->row.outputs[i];
    const int scale = output.scale_x;
    touch(plane, span.from * scale, (span.to + PAAG_VX_CHUNK - 1) * scale, written.lead,
          written.lead + (1 << written.rate.shift_y) - 1);
    add_border(plane, written.lead);
    if (!written.stored) continue;
    paag_vx_span store = span_of_plane(plane, std::max(0, span.from * scale),
                                       std::min(span.to * scale, strip_ << written.rate.shift_x), 0,
                                       0, written.lead);
    store.width = std::min(store.width, span.width * scale);
    store.height = std::min<int>(store.height, span.height * output.scale_y);
    add(Kind::Store, plane, store);
  }
}

// The header, actions, edges, tables of rows and their links are the image; states and rows follow.
void Role::lay_out() {
  const auto count = [&](Kind kind) { return std::ranges::count(actions_, kind, &Action::kind); };
  const auto transfers = count(Kind::Fetch) + count(Kind::Store);
  header_.fetches = kBase + sizeof header_;
  header_.stores = header_.fetches + count(Kind::Fetch) * sizeof(paag_vx_transfer);
  header_.calls = header_.fetches + transfers * sizeof(paag_vx_transfer);
  header_.calls_end = header_.calls + (actions_.size() - transfers) * sizeof(paag_vx_call);
  edges_ = header_.calls_end - kBase;
  idle_port_ = edges_ + count(Kind::Border) * sizeof(paag_vx_edges);

  uint32_t end = idle_port_ + 4;
  for (Ring& ring : rings_) {
    if (ring.used) ring.table = std::exchange(end, end + 4 * ring.table_entries());
  }
  header_.link = end - idle_port_;
  end = image_bytes_ = round_up(end + header_.link, 8);

  header_.state = kBase + end;
  for (const Action& action : actions_) {
    if (action.kind != Kind::Compute || states_[action.subject] != 0) continue;
    states_[action.subject] = kBase + end;
    end += round_up(fusion_.steps[action.subject].step->row.state_bytes, 8);
  }
  header_.state_end = kBase + end;

  for (size_t plane = 0; plane < rings_.size(); ++plane) {
    Ring& ring = rings_[plane];
    if (!ring.used) continue;
    ring.from &= ~3;
    ring.row_bytes = round_up((ring.to - ring.from) * pixel_bytes(plane), 4);
    ring.pixels = std::exchange(end, end + ring.rows() * ring.row_bytes);
  }
  scratchpad_bytes_ = end + kSlackBytes;
}

std::string Role::function_of(const Action& action) const {
  if (action.kind == Kind::Compute) return fusion_.steps[action.subject].step->row.function;
  if (action.kind == Kind::Border)
    return "paag_vx_border_" + std::to_string(pixel_bytes(action.subject));
  return action.kind == Kind::Send ? "paag_vx_send" : "paag_vx_receive";
}

CodeChoice Role::functions() const {
  CodeChoice code{{"paag_vx_ticks", {}}};
  for (const Action& action : actions_) {
    if (action.kind >= Kind::Compute) code[function_of(action)] = {};
  }
  return code;
}

double Role::cycles(double ticks) const {
  double total = kPieceCycles + (ticks + header_.warm_up_ticks) * kTickCycles;
  for (const Action& action : actions_) {
    const paag_vx_span& span = action.span;
    const double width = std::min(span.to - span.from, span.width);
    double row = kTransferCycles;
    if (action.kind == Kind::Compute) {
      row = kCallCycles +
            fusion_.steps[action.subject].step->row.cost * round_up(width, PAAG_VX_CHUNK);
    } else if (action.kind == Kind::Border) {
      row = kCallCycles + kBorderCycles;
    } else if (action.kind > Kind::Border) {
      row = kCallCycles + kChannelCyclesPerByte * width * pixel_bytes(action.subject);
    }
    total += kPrepareCycles + row * (ticks + std::ldexp(span.above + span.below, -span.shift_y));
  }
  const Settings& settings = array_settings();
  const double miss_cycles = kFetchQueueCycles + 2 * settings.column_latency +
                             settings.bank_latency + settings.pe_branch_penalty;
  CodeChoice code = functions();
  return total + ticks * choose_copies(code) * miss_cycles;
}

double Role::memory_bytes(double ticks) const {
  double total = 0;
  for (const Action& action : actions_) {
    if (action.kind >= Kind::Compute) break;
    const paag_vx_span& span = action.span;
    total += std::clamp(span.to - span.from, 0, span.width) * pixel_bytes(action.subject) *
             (ticks + std::ldexp(span.above + span.below, -span.shift_y));
  }
  return total;
}

paag_vx_port Role::port(int plane, int row, int scale_x) const {
  const Ring& ring = rings_[plane];
  return {kBase + ring.table + 4 * (ring.reach + row - ring.oldest), scale_x * pixel_bytes(plane)};
}

paag_vx_call Role::call_of(const Action& action, std::span<const StepAddresses> addresses) const {
  paag_vx_call call{};
  call.span = action.span;
  for (int i = 0; i < PAAG_VX_PORTS; ++i)
    call.row.in[i] = call.row.out[i] = {kBase + idle_port_, 0};
  if (action.kind != Kind::Compute) {
    call.row.in[0] = port(action.subject, action.span.lead, 1);
    call.row.arguments = pixel_bytes(action.subject);
    return call;
  }
  const FusedStep& fused = fusion_.steps[action.subject];
  const RowStep& step = fused.step->row;
  for (size_t i = 0; i < step.inputs.size(); ++i) {
    call.row.in[i] =
        port(fused.inputs[i], action.span.lead * step.inputs[i].scale_y, step.inputs[i].scale_x);
  }
  for (size_t i = 0; i < step.outputs.size(); ++i) {
    call.row.out[i] =
        port(fused.outputs[i], action.span.lead * step.outputs[i].scale_y, step.outputs[i].scale_x);
  }
  call.many_ports = step.inputs.size() > 2 || step.outputs.size() > 1;
  call.busy_total = addresses[action.subject].busy_total;
  call.row.arguments = addresses[action.subject].arguments;
  call.row.state = states_[action.subject];
  const bool first_of_tick = action.span.lead == fused.margin.below;
  if (first_of_tick && !step.finish.empty()) call.finish = device_function(step.finish).address;
  return call;
}

std::string Role::image(std::span<const StepAddresses> addresses) const {
  std::string image = bytes_of(header_);
  std::string edges;
  CodeChoice code = functions();
  choose_copies(code);
  for (const Action& action : actions_) {
    if (action.kind < Kind::Compute) {
      const Plane& plane = fusion_.planes[action.subject].plane;
      image += bytes_of(paag_vx_transfer{action.span, port(action.subject, action.span.lead, 1),
                                         plane.storage->address() + plane.offset,
                                         static_cast<int32_t>(plane.stride), 0});
      continue;
    }
    paag_vx_call call = call_of(action, addresses);
    call.function = code[function_of(action)].address;
    if (action.kind == Kind::Border) {
      const Margin& beyond = rings_[action.subject].beyond_edges;
      const Border& border = *fusion_.planes[action.subject].border;
      call.row.arguments = kBase + edges_ + edges.size();
      edges +=
          bytes_of(paag_vx_edges{pixel_bytes(action.subject), action.span.width,
                                 action.span.height - beyond.below, beyond.left, beyond.right,
                                 beyond.above, border.mode == VX_BORDER_CONSTANT, border.constant});
    }
    image += bytes_of(call);
  }

  std::string tables = bytes_of(uint32_t{0});
  std::string links = bytes_of(kBase + idle_port_);
  for (size_t plane = 0; plane < rings_.size(); ++plane) {
    const Ring& ring = rings_[plane];
    if (!ring.used) continue;
    const int rate = 1 << fusion_.planes[plane].rate.shift_y;
    for (int entry = 0; entry < ring.table_entries(); ++entry) {
      const int slot = (entry + ring.reach * (ring.rows() - 1)) % ring.rows();
      tables += bytes_of<uint32_t>(kBase + ring.pixels + slot * ring.row_bytes -
                                   ring.from * pixel_bytes(plane));
      links += bytes_of(port(plane, ring.oldest + (slot + rate) % ring.rows(), 1).rows);
    }
  }
  image += edges + tables + links;
  image.resize(image_bytes_);
  return image;
}

}  // namespace paag::vx
