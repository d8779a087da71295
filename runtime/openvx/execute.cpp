// Running a graph. It is lowered and mapped anew each time, so its scalars and delays may change.
#include <algorithm>
#include <numeric>

#include "kernels/abi/machine.h"
#include "runtime/openvx/array.h"
#include "runtime/openvx/graph.h"
#include "runtime/openvx/mapper/mapper.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

// What is lowered by its value, which the host must therefore have first.
bool is_read_by_host(const Data& data) {
  const vx_enum type = data.type == VX_TYPE_OBJECT_ARRAY ? data.shape.element : data.type;
  return type == VX_TYPE_SCALAR || type == VX_TYPE_THRESHOLD || type == VX_TYPE_MATRIX ||
         type == VX_TYPE_CONVOLUTION;
}

template <class Visit>
void each_storage(const Node& node, Visit visit) {
  for (const auto& replica : node.replicas()) {
    for (size_t i = 0; i < replica.size(); ++i) {
      if (!replica[i]) continue;
      for (const Plane& plane : footprint(*replica[i]))
        visit(*replica[i], *plane.storage, node.writes(i));
    }
  }
}

void record_run(vx_perf_t& perf, const Interval& interval) {
  const auto nanoseconds = [](Cycle cycle) {
    return cycle * 1000 / array_settings().array_clock_mhz;
  };
  perf.beg = nanoseconds(interval.begin);
  perf.end = nanoseconds(interval.end);
  perf.tmp = perf.end - perf.beg;
  perf.min = perf.num == 0 ? perf.tmp : std::min(perf.min, perf.tmp);
  perf.max = std::max(perf.max, perf.tmp);
  perf.sum += perf.tmp;
  perf.avg = perf.sum / ++perf.num;
}

// One pass over a graph: a frame, or a rehearsal that only maps.
class Pass {
 public:
  Pass(Graph& graph, bool rehearsal)
      : graph_(graph),
        rehearsal_(rehearsal),
        order_(dependency_order(graph)),
        starts_(order_.size()) {
    for (const Node* node : order_)
      frame_.nodes.push_back({node->title(), !node->kernel->on_host()});
  }

  void run() {
    for (size_t first = 0, end = 0; first < order_.size(); first = end) {
      if (order_[first]->kernel->on_host()) {
        run_on_host(first);
        end = first + 1;
      } else {
        end = end_of_job(first);
        run_job(first, end);
      }
      for (size_t i = first; i < end && !rehearsal_; ++i) complete(i);
    }
    graph_.record->placement = placement_;
  }

  FrameCost& frame() { return frame_; }

 private:
  // The array runs on until the host must act: for a kernel, a callback or a value.
  size_t end_of_job(size_t first) const {
    std::set<const Storage*> written;
    for (size_t i = first; i < order_.size(); ++i) {
      bool waits = order_[i]->kernel->on_host();
      each_storage(*order_[i], [&](const Data& data, const Storage& storage, bool writes) {
        if (writes) written.insert(&storage);
        waits |= !writes && is_read_by_host(data) && written.contains(&storage);
      });
      if (waits) return i;
      if (order_[i]->callback) return i + 1;
    }
    return order_.size();
  }

  void run_on_host(size_t index) {
    Node& node = *order_[index];
    placement_ += "on the host, uncharged: " + frame_.nodes[index].title + "\n";
    if (rehearsal_) return;
    starts_[index] = array_clock();
    try {
      for (const auto& replica : node.replicas())
        node.call_back(node.kernel->run, replica, "its kernel failed");
    } catch (...) {
      blame(node);
    }
  }

  void lower(size_t index, StepList& list) const {
    Node& node = *order_[index];
    list.begin_node(index, frame_.nodes[index].title);
    try {
      for (const auto& replica : node.replicas()) {
        const Call call = node.call(replica);
        if (const Builtin* builtin = node.kernel->builtin) {
          if (!rehearsal_) builtin->validate(call);
          builtin->lower(call, list);
        } else {
          lower_device_function(node, call, list);
        }
      }
    } catch (...) {
      blame(node);
    }
  }

  std::vector<PlannedLaunch> plan(const StepList& list) const {
    try {
      return plan_launches(list, graph_.record->strategy, *graph_.tilings);
    } catch (const StepTooLarge& step) {
      throw NodeError{
          order_[step.node],
          {VX_ERROR_NO_RESOURCES, "its rows do not fit the scratchpad; raise pe.scratchpad_kib"}};
    }
  }

  void run_job(size_t first, size_t end) {
    StepList list;
    for (size_t i = first; i < end; ++i) lower(i, list);
    for (size_t i = order_[end - 1]->callback ? end - 1 : end; i < order_.size(); ++i) {
      each_storage(*order_[i], [&](const Data&, const Storage& storage, bool) {
        list.wanted_later.insert(&storage);
      });
    }
    const std::vector<PlannedLaunch> planned = plan(list);
    Storage& busy_cycles = list.allocate(list.steps().size() * sizeof(uint32_t));
    std::vector<paag_vx_launch> launches;
    for (const PlannedLaunch& launch : planned) {
      placement_ += describe(launch);
      launches.push_back(encode(launch, list, busy_cycles.address()));
    }
    if (rehearsal_) return;

    std::map<Storage*, bool> is_written;
    for (size_t i = first; i < end; ++i) {
      starts_[i] = array_clock();
      each_storage(*order_[i], [&](const Data&, Storage& storage, bool writes) {
        is_written[&storage] |= writes;
      });
    }
    for (const auto& [storage, written] : is_written) storage->copy_from_application();
    const JobCost cost = run_on_array(launches);
    for (const auto& [storage, written] : is_written) {
      if (written) storage->copy_to_application();
    }
    frame_.dram_bytes += cost.dram_bytes;
    const auto* busy = reinterpret_cast<const uint32_t*>(busy_cycles.host_bytes());
    for (size_t i = 0; i < planned.size(); ++i) {
      const size_t steps = std::max<size_t>(1, planned[i].fusion.steps.size());
      charge(planned[i], cost.launches[i], {std::exchange(busy, busy + steps), steps});
    }
  }

  static paag_vx_launch encode(const PlannedLaunch& launch, StepList& list, Address busy_cycles) {
    if (const Step* step = launch.whole) {
      return {device_function(step->whole.function).address, list.constant(step->whole.arguments),
              step->whole.one_worker,
              step->whole.one_worker ? PAAG_LAUNCH_MIMD : PAAG_LAUNCH_DEFAULT};
    }
    const auto& steps = launch.fusion.steps;
    const bool shared = steps.front().step->node != steps.back().step->node;
    std::vector<Role::StepAddresses> addresses;
    for (const FusedStep& fused : steps) {
      const Address busy = busy_cycles + (fused.step - list.steps().data()) * sizeof(uint32_t);
      addresses.push_back({list.constant(fused.step->row.arguments), shared ? busy : 0});
    }
    const Tiling& tiling = launch.tiling;
    const std::vector<Role> roles = roles_of(launch.fusion, tiling);
    const int32_t image_bytes =
        std::ranges::max_element(roles, {}, &Role::image_bytes)->image_bytes();
    std::string chain = bytes_of(paag_vx_chain{static_cast<int32_t>(roles.size()), tiling.across,
                                               tiling.down, tiling.strip, launch.fusion.units,
                                               launch.fusion.ticks, image_bytes, 0});
    for (const Role& role : roles) {
      chain += role.image(addresses);
      chain.append(image_bytes - role.image_bytes(), 0);
    }
    return {device_function("paag_vx_rows").address, list.constant(chain), false,
            roles.size() > 1 ? PAAG_LAUNCH_MIMD : PAAG_LAUNCH_DEFAULT};
  }

  // Nodes that ran together share the launch's cycles as their row functions shared its first
  // chain.
  void charge(const PlannedLaunch& launch, const Interval& interval,
              std::span<const uint32_t> busy) {
    const Cycle cycles = interval.end - interval.begin;
    frame_.launch_cycles += cycles;
    const double total = std::accumulate(busy.begin(), busy.end(), 0.0);
    double so_far = 0;
    Cycle charged = 0;
    for (size_t i = 0; i < busy.size(); ++i) {
      const int node = (launch.whole ? launch.whole : launch.fusion.steps[i].step)->node;
      so_far += busy[i];
      const Cycle until = so_far == total ? cycles : cycles * (so_far / total);
      if (frame_.nodes[node].cycles == 0) starts_[node] = interval.begin + charged;
      frame_.nodes[node].cycles += until - std::exchange(charged, until);
    }
  }

  void complete(size_t index) {
    Node& node = *order_[index];
    node.status = VX_SUCCESS;
    if (node.context->measuring)
      record_run(node.perf, {starts_[index], starts_[index] + frame_.nodes[index].cycles});
    if (!node.callback) return;
    ++node.context->running_callbacks;
    const vx_action action = node.callback(handle_of<vx_node>(&node));
    --node.context->running_callbacks;
    if (action != VX_ACTION_CONTINUE) {
      throw Error{VX_ERROR_GRAPH_ABANDONED, node.title() + ": its callback abandoned the graph"};
    }
  }

  Graph& graph_;
  bool rehearsal_;
  std::vector<Node*> order_;
  std::vector<Cycle> starts_;  // of each node
  FrameCost frame_;
  std::string placement_;
};

}  // namespace

void map_onto_array(Graph& graph) {
  if (!graph.tilings) graph.tilings = std::make_shared<TilingCache>();
  Pass(graph, true).run();
}

void execute(Graph& graph) {
  const Cycle begin = array_clock();
  Pass pass(graph, false);
  pass.run();
  if (graph.context->measuring) record_run(graph.perf, {begin, array_clock()});

  GraphRecord& record = *graph.record;
  record.name = graph.name;
  record.last_frame = std::move(pass.frame());
  record.last_frame.cycles = array_clock() - begin;
  if (!keeps_statistics()) return;
  if (record.frames.empty()) add_to_statistics(graph.record);
  record.frames.push_back(record.last_frame);
}

}  // namespace paag::vx
