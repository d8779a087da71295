// A graph's order, and its validators.
#include <algorithm>

#include "runtime/openvx/graph.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

bool contains(const Data& container, const Data* item) {
  while (item && item != &container) item = item->container;
  return item != nullptr;
}

// Virtual objects may have no bytes yet.
bool share_bytes(const Data& a, const Data& b) {
  if (contains(a, &b) || contains(b, &a)) return true;
  if (!a.parent && !b.parent) return false;
  const std::vector<Plane> others = footprint(b);
  return std::ranges::any_of(footprint(a), [&](const Plane& plane) {
    return std::ranges::any_of(others, [&](const Plane& other) { return overlap(plane, other); });
  });
}

struct Accesses {
  std::vector<const Data*> reads, writes;
};

Accesses accesses_of(const Node& node) {
  Accesses accesses;
  for (size_t i = 0; i < node.parameters.size(); ++i) {
    const bool replicated = !node.replicated_over.empty() && node.replicated_over[i];
    const Data* data = replicated ? node.replicated_over[i] : node.parameters[i];
    if (data) (node.writes(i) ? accesses.writes : accesses.reads).push_back(data);
  }
  return accesses;
}

int count_shared(const std::vector<const Data*>& some, const std::vector<const Data*>& others) {
  int count = 0;
  for (const Data* one : some) {
    for (const Data* other : others) count += share_bytes(*one, *other);
  }
  return count;
}

void check_parameters(const Node& node) {
  for (size_t i = 0; i < node.parameters.size(); ++i) {
    const Data* data = node.parameters[i];
    const auto refuse_if = [&](bool wrong, vx_status status, const char* why) {
      if (wrong) throw Error{status, "parameter " + std::to_string(i) + why};
    };
    refuse_if(!data && node.kernel->parameters[i].state == VX_PARAMETER_STATE_REQUIRED,
              VX_ERROR_NOT_SUFFICIENT, " is required, but not set");
    if (!data) continue;
    refuse_if(data->is_virtual() && data->scope != node.graph->number, VX_ERROR_INVALID_SCOPE,
              " is a virtual object of another graph");
    refuse_if(data->shape.format == VX_DF_IMAGE_U1, VX_ERROR_NOT_SUPPORTED,
              " is a binary image, which is not supported; use U8");
    refuse_if(node.writes(i) && data->read_only, VX_ERROR_INVALID_PARAMETERS, " is read-only");
    refuse_if(!node.writes(i) && !is_complete(data->shape), VX_ERROR_INVALID_GRAPH,
              " is virtual, and no node writes it");
  }
}

// Rectangles for the images among the parameters, of which a pyramid has several.
std::vector<vx_rectangle_t*> valid_regions(Data& data) {
  if (data.type == VX_TYPE_IMAGE) return {&data.valid};
  std::vector<vx_rectangle_t*> regions;
  if (data.type == VX_TYPE_PYRAMID) {
    for (Data* level : data.items) regions.push_back(&level->valid);
  }
  return regions;
}

void set_valid_region(Node& node, const Call& call, size_t index, const MetaFormat& meta) {
  Data& output = call[index];
  if (meta.valid_region) {
    std::vector<vx_rectangle_t*> inputs;
    for (size_t i = 0; i < node.parameters.size(); ++i) {
      if (call.has(i) && !node.writes(i))
        std::ranges::copy(valid_regions(call[i]), back_inserter(inputs));
    }
    const vx_status status = meta.valid_region(handle_of<vx_node>(&node), index, inputs.data(),
                                               valid_regions(output).data());
    require(status == VX_SUCCESS, status, "its valid rectangle callback failed");
  } else if (output.type == VX_TYPE_IMAGE && node.reset_valid_region) {
    output.valid = {0, 0, output.shape.width, output.shape.height};
  } else if (output.type == VX_TYPE_IMAGE) {
    const auto& function = node.kernel->device_function;
    call.output_image(index, output.shape.width, output.shape.height, output.shape.format,
                      function ? function->radius : 0);
  }
}

void validate_user_node(Node& node, const std::vector<Data*>& replica) {
  std::vector<Hold<MetaFormat>> metas;
  std::vector<vx_meta_format> meta_handles;
  std::vector<vx_reference> handles;
  for (size_t i = 0; i < replica.size(); ++i) {
    const vx_enum type = replica[i] ? replica[i]->type : node.kernel->parameters[i].type;
    metas.emplace_back(new MetaFormat(*node.context, {.type = type}));
    meta_handles.push_back(handle_of<vx_meta_format>(metas.back()));
    handles.push_back(handle_of(replica[i]));
  }
  const vx_status status = node.kernel->validate(handle_of<vx_node>(&node), handles.data(),
                                                 handles.size(), meta_handles.data());
  require(status == VX_SUCCESS, status, "its validator refused the parameters");
  const Call call = node.call(replica);
  for (size_t i = 0; i < replica.size(); ++i) {
    if (!replica[i] || !node.writes(i)) continue;
    call.output(i, metas[i]->shape);
    set_valid_region(node, call, i, *metas[i]);
  }
}

}  // namespace

void blame(Node& node) { throw NodeError{&node, current_error()}; }

std::vector<Node*> dependency_order(const Graph& graph) {
  const size_t count = graph.nodes.size();
  std::vector<Accesses> accesses;
  accesses.reserve(count);
  for (const Node* node : graph.nodes) accesses.push_back(accesses_of(*node));
  for (size_t i = 0; i < count; ++i) {
    for (size_t k = 0; k <= i; ++k) {
      const int itself = i == k ? accesses[i].writes.size() : 0;
      if (count_shared(accesses[i].writes, accesses[k].writes) <= itself) continue;
      throw NodeError{graph.nodes[i],
                      {VX_ERROR_MULTIPLE_WRITERS,
                       "it writes an object that " + graph.nodes[k]->title() + " writes too"}};
    }
  }

  // Depth first, so that a reader comes soon after its writers and can be fused with them.
  enum Mark { kNew, kOpen, kPlaced };
  std::vector<Mark> marks(count, kNew);
  std::vector<Node*> order;
  const auto place = [&](const auto& self, size_t i) -> void {
    if (marks[i] == kPlaced) return;
    if (marks[i] == kOpen) {
      throw NodeError{
          graph.nodes[i],
          {VX_ERROR_INVALID_GRAPH, "it depends on its own output; a delay can break the cycle"}};
    }
    marks[i] = kOpen;
    for (size_t k = 0; k < count; ++k) {
      if (marks[k] != kPlaced && count_shared(accesses[i].reads, accesses[k].writes) > 0)
        self(self, k);
    }
    marks[i] = kPlaced;
    order.push_back(graph.nodes[i]);
  };
  for (size_t i = 0; i < count; ++i) place(place, i);
  return order;
}

void verify(Graph& graph) {
  graph.note_change();
  require(!graph.nodes.empty(), VX_ERROR_INVALID_GRAPH, "the graph has no nodes");
  for (Node* node : graph.nodes) node->deinitialize();
  const std::vector<Node*> order = dependency_order(graph);
  for (Node* node : order) {
    try {
      check_parameters(*node);
      for (const auto& replica : node->replicas()) {
        if (node->kernel->builtin) {
          node->kernel->builtin->validate(node->call(replica));
        } else {
          validate_user_node(*node, replica);
        }
      }
    } catch (...) {
      blame(*node);
    }
  }
  for (Node* node : order) {
    try {
      node->initialize();
    } catch (...) {
      blame(*node);
    }
  }
  map_onto_array(graph);
  graph.state = VX_GRAPH_STATE_VERIFIED;
}

}  // namespace paag::vx
