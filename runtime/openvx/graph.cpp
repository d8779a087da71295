#include "runtime/openvx/graph.h"

#include <VX/vx_paag.h>

#include <algorithm>

#include "runtime/openvx/array.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

// Like guarded. A node's fault is logged on that node, and becomes its status.
template <class Body>
vx_status on_graph(vx_graph handle, Body body, const char* function = __builtin_FUNCTION()) {
  const auto blaming = [&]() -> vx_status {
    const Hold<Graph> graph = &object<Graph>(handle);
    try {
      body(*graph);
      return VX_SUCCESS;
    } catch (const NodeError& failure) {
      const auto& [node, error] = failure;
      node->status = error.status;
      if (graph->logging)
        log(*node, error.status, function + (": " + node->title() + ": " + error.message));
      return error.status;
    }
  };
  return guarded(handle, blaming, function);
}

void make_ready(Graph& graph) {
  require(!graph.scheduled && graph.state != VX_GRAPH_STATE_RUNNING, VX_ERROR_GRAPH_SCHEDULED,
          "the graph is running, or awaits vxWaitGraph");
  if (graph.state == VX_GRAPH_STATE_UNVERIFIED) verify(graph);
}

void process(Graph& graph) {
  make_ready(graph);
  graph.state = VX_GRAPH_STATE_RUNNING;
  try {
    execute(graph);
  } catch (...) {
    graph.state = VX_GRAPH_STATE_ABANDONED;
    throw;
  }
  graph.state = VX_GRAPH_STATE_COMPLETED;
  for (Data* delay : graph.aging_delays) age(*delay);
}

void query(const Graph& graph, vx_enum attribute, const Attribute& answer) {
  switch (attribute) {
    case VX_GRAPH_NUMNODES:
      return answer.put<vx_uint32>(graph.nodes.size());
    case VX_GRAPH_NUMPARAMETERS:
      return answer.put<vx_uint32>(graph.parameters.size());
    case VX_GRAPH_PERFORMANCE:
      return answer.put<vx_perf_t>(graph.perf);
    case VX_GRAPH_STATE:
      return answer.put<vx_enum>(graph.state);
    case VX_GRAPH_PLACEMENT_PAAG:
      return answer.put<const char*>(graph.record->placement.c_str());
    case VX_GRAPH_CYCLES_PAAG:
      return answer.put<vx_uint64>(graph.record->last_frame.cycles);
    case VX_GRAPH_DRAM_BYTES_PAAG:
      return answer.put<vx_uint64>(graph.record->last_frame.dram_bytes);
    default:
      Attribute::refuse_unknown();
  }
}

// The statistics keep the frames of the former mapping apart.
void set_strategy(Graph& graph, Strategy strategy) {
  graph.note_change();
  graph.record = std::make_shared<GraphRecord>();
  graph.record->strategy = strategy;
}

const std::pair<Hold<Node>, uint32_t>& graph_parameter(const Graph& graph, uint32_t index) {
  require(index < graph.parameters.size() && graph.parameters[index].first,
          VX_ERROR_INVALID_PARAMETERS, "the graph has no such parameter");
  return graph.parameters[index];
}

}  // namespace

Graph::Graph(Context& context) : Reference(&context, kType) {
  set_strategy(*this, default_strategy());
}

Graph::~Graph() {
  for (Node* node : nodes) node->leave_graph();
}

void Graph::note_change() {
  require(state != VX_GRAPH_STATE_RUNNING, VX_ERROR_GRAPH_SCHEDULED, "the graph is running");
  state = VX_GRAPH_STATE_UNVERIFIED;
}

}  // namespace paag::vx

using namespace paag::vx;

vx_graph vxCreateGraph(vx_context context) {
  return handed_out<vx_graph>(context, [&] { return new Graph(object<Context>(context)); });
}

vx_status vxVerifyGraph(vx_graph graph) { return on_graph(graph, verify); }

vx_status vxProcessGraph(vx_graph graph) { return on_graph(graph, process); }

// The array is simulated in the caller's thread, so the graph has run when this returns.
vx_status vxScheduleGraph(vx_graph graph) {
  const std::scoped_lock lock(library_mutex());
  const vx_status ready = on_graph(graph, make_ready);
  if (ready != VX_SUCCESS) return ready;
  const vx_status result = on_graph(graph, process);
  return on_graph(graph, [&](Graph& scheduled) { scheduled.scheduled = result; });
}

vx_status vxWaitGraph(vx_graph graph) {
  return guarded(graph, [&] {
    auto& scheduled = object<Graph>(graph).scheduled;
    require(scheduled.has_value(), VX_FAILURE, "the graph was not scheduled");
    return *std::exchange(scheduled, {});
  });
}

vx_bool vxIsGraphVerified(vx_graph graph) {
  bool verified = false;
  on_graph(graph, [&](const Graph& asked) { verified = asked.state != VX_GRAPH_STATE_UNVERIFIED; });
  return verified;
}

vx_status vxQueryGraph(vx_graph graph, vx_enum attribute, void* value, vx_size size) {
  return on_graph(graph, [&](const Graph& asked) { query(asked, attribute, {value, size}); });
}

vx_status vxSetGraphAttribute(vx_graph graph, vx_enum attribute, const void* value, vx_size size) {
  return on_graph(graph, [&](Graph& changed) {
    if (attribute != VX_GRAPH_MAPPING_PAAG) Attribute::refuse_unknown();
    const char* name = Attribute(value, size).get<const char*>();
    const auto* found = std::ranges::find(kStrategyNames, std::string_view(name ? name : ""));
    require(found != kStrategyNames.end(), VX_ERROR_INVALID_VALUE,
            "a mapping is auto, data, pipeline or combined");
    set_strategy(changed, static_cast<Strategy>(found - kStrategyNames.begin()));
  });
}

vx_status vxRegisterAutoAging(vx_graph graph, vx_delay delay) {
  return on_graph(graph, [&](Graph& changed) {
    Data* aging = &data_object(delay, VX_TYPE_DELAY);
    require(aging->context == changed.context, VX_ERROR_INVALID_SCOPE,
            "the delay is of another context");
    std::erase(changed.aging_delays, aging);
    changed.aging_delays.emplace_back(aging);
  });
}

// A null parameter keeps its index free.
vx_status vxAddParameterToGraph(vx_graph graph, vx_parameter parameter) {
  return on_graph(graph, [&](Graph& changed) {
    const Parameter* added = parameter ? &object<Parameter>(parameter) : nullptr;
    require(!added || (added->node && added->node->graph == &changed), VX_ERROR_INVALID_PARAMETERS,
            "the parameter is not of a node of this graph");
    changed.parameters.emplace_back(added ? added->node : nullptr, added ? added->index : 0);
  });
}

vx_parameter vxGetGraphParameterByIndex(vx_graph graph, vx_uint32 index) {
  return handed_out<vx_parameter>(graph, [&] {
    const auto& [node, place] = graph_parameter(object<Graph>(graph), index);
    return new Parameter(*node->kernel, node, place);
  });
}

vx_status vxSetGraphParameterByIndex(vx_graph graph, vx_uint32 index, vx_reference value) {
  return on_graph(graph, [&](const Graph& changed) {
    const auto& [node, place] = graph_parameter(changed, index);
    try {
      set_parameter(*node, place, value);
    } catch (...) {
      blame(*node);
    }
  });
}
