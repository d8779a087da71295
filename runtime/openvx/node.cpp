// Nodes and their parameters.
#include <algorithm>

#include "runtime/openvx/graph.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

// Like guarded, with the node's name in any message.
template <class Body>
vx_status on_node(vx_node handle, Body body, const char* function = __builtin_FUNCTION()) {
  const auto named = [&] {
    auto& node = object<Node>(handle);
    try {
      body(node);
    } catch (const Error& error) {
      throw Error{error.status, node.title() + ": " + error.message};
    }
  };
  return guarded(handle, named, function);
}

Graph& graph_of(const Node& node) {
  require(node.graph != nullptr, VX_ERROR_INVALID_NODE, "it is in no graph any more");
  return *node.graph;
}

void check_parameter(const Node& node, uint32_t index, const Data& data) {
  const vx_enum type = node.kernel->parameters[index].type;
  const std::string which = "parameter " + std::to_string(index);
  if (type != VX_TYPE_REFERENCE && type != data.type &&
      (data.type != VX_TYPE_SCALAR || type != data.shape.element)) {
    throw Error{VX_ERROR_INVALID_TYPE,
                which + ": expected: " + type_name(is_data_type(type) ? type : VX_TYPE_SCALAR) +
                    "; given: " + type_name(data.type)};
  }
  if (data.context != node.context) {
    throw Error{VX_ERROR_INVALID_SCOPE, which + " is of another context"};
  }
}

void query(const Node& node, vx_enum attribute, const Attribute& answer) {
  switch (attribute) {
    case VX_NODE_STATUS:
      return answer.put<vx_status>(node.status);
    case VX_NODE_PERFORMANCE:
      return answer.put<vx_perf_t>(node.perf);
    case VX_NODE_BORDER:
      return answer.put<vx_border_t>(node.border);
    case VX_NODE_LOCAL_DATA_SIZE:
      return answer.put<vx_size>(node.local_data_size);
    case VX_NODE_LOCAL_DATA_PTR:
      return answer.put<void*>(node.local_data);
    case VX_NODE_PARAMETERS:
      return answer.put<vx_uint32>(node.parameters.size());
    case VX_NODE_IS_REPLICATED:
      return answer.put<vx_bool>(!node.replicated_over.empty());
    case VX_NODE_REPLICATE_FLAGS: {
      std::vector<vx_bool> flags(node.parameters.size());
      std::ranges::transform(node.replicated_over, flags.begin(),
                             [](const Data* over) { return over != nullptr; });
      return answer.put_list(flags.data(), flags.size() * sizeof(vx_bool));
    }
    case VX_NODE_VALID_RECT_RESET:
      return answer.put<vx_bool>(node.reset_valid_region);
    default:
      Attribute::refuse_unknown();
  }
}

// The pyramid or object array whose first item this is.
Data* container_led_by(const Data* data) {
  require(data && data->container && data->container->type != VX_TYPE_DELAY &&
              data->container->items[0] == data,
          VX_ERROR_NOT_COMPATIBLE,
          "a replicated parameter is the first item of a pyramid or object array");
  return data->container;
}

}  // namespace

Node::Node(Graph& graph, Kernel& kernel)
    : Reference(graph.context, kType),
      graph(&graph),
      kernel(&kernel),
      parameters(kernel.parameters.size()),
      local_data_size(kernel.local_data_size) {}

std::string Node::title() const {
  std::string title = "node";
  if (graph) {
    const auto& all = graph->nodes;
    title += " " + std::to_string(std::find(all.begin(), all.end(), this) - all.begin());
  }
  if (!name.empty()) title += " '" + name + "'";
  const std::string& full = kernel->kernel_name;
  return title + " (" + (kernel->builtin ? full.substr(full.rfind('.') + 1) : full) + ")";
}

std::vector<std::vector<Data*>> Node::replicas() const {
  std::vector<std::vector<Data*>> all{{parameters.begin(), parameters.end()}};
  bool sized = false;
  for (size_t i = 0; i < replicated_over.size(); ++i) {
    if (!replicated_over[i]) continue;
    const auto& items = replicated_over[i]->items;
    if (!std::exchange(sized, true)) all.resize(items.size(), std::vector(all[0]));
    require(items.size() == all.size(), VX_ERROR_NOT_COMPATIBLE,
            "its replicated parameters differ in their number of items");
    for (size_t k = 0; k < all.size(); ++k) all[k][i] = items[k];
  }
  return all;
}

Call Node::call(const std::vector<Data*>& replica) const {
  std::vector<Data*> input_images;
  for (size_t i = 0; i < replica.size(); ++i) {
    if (replica[i] && replica[i]->type == VX_TYPE_IMAGE && !writes(i))
      input_images.push_back(replica[i]);
  }
  return {replica, input_images, border};
}

void Node::call_back(vx_kernel_f function, const std::vector<Data*>& replica, const char* what) {
  if (!function) return;
  std::vector<vx_reference> handles(replica.size());
  std::ranges::transform(replica, handles.begin(), handle_of<vx_reference>);
  ++context->running_callbacks;
  const vx_status result = function(handle_of<vx_node>(this), handles.data(), handles.size());
  --context->running_callbacks;
  may_set_local_data = false;
  require(result == VX_SUCCESS, result, what);
}

void Node::initialize() {
  if (kernel->local_data_size > 0) {
    own_local_data.assign(kernel->local_data_size, 0);
    local_data = own_local_data.data();
  }
  may_set_local_data = kernel->initialize && kernel->local_data_size == 0;
  call_back(kernel->initialize, replicas()[0], "its initializer failed");
  if (local_data_size > 0 && !local_data) {
    own_local_data.assign(local_data_size, 0);
    local_data = own_local_data.data();
  }
  initialized = true;
}

void Node::deinitialize() {
  if (!std::exchange(initialized, false)) return;
  may_set_local_data = kernel->deinitialize && kernel->local_data_size == 0;
  try {
    call_back(kernel->deinitialize, {parameters.begin(), parameters.end()},
              "its deinitializer failed");
  } catch (const Error& error) {
    log(*this, error.status, title() + ": " + error.message);
  }
  local_data = nullptr;
  local_data_size = kernel->local_data_size;
}

void Node::leave_graph() {
  deinitialize();
  graph = nullptr;
  parameters.assign(parameters.size(), nullptr);
  replicated_over.clear();
}

Parameter::Parameter(Kernel& kernel, Node* node, uint32_t index)
    : Reference(kernel.context, kType), kernel(&kernel), node(node), index(index) {
  require(index < kernel.parameters.size(), VX_ERROR_INVALID_PARAMETERS,
          "the kernel has fewer parameters");
}

void set_parameter(Node& node, uint32_t index, vx_reference value) {
  Graph& graph = graph_of(node);
  require(index < node.parameters.size(), VX_ERROR_INVALID_VALUE, "it has fewer parameters");
  const bool optional = node.kernel->parameters[index].state == VX_PARAMETER_STATE_OPTIONAL;
  Data* data = !value && optional ? nullptr : &data_object(value, VX_TYPE_REFERENCE);
  if (data) check_parameter(node, index, *data);
  const bool replicated = !node.replicated_over.empty() && node.replicated_over[index];
  Data* container = replicated ? container_led_by(data) : nullptr;

  // One object in the place of another like it needs no new verification.
  const Data* former = node.parameters[index];
  if (!data || !former || data->shape != former->shape || data->scope != former->scope ||
      replicated || graph.state == VX_GRAPH_STATE_RUNNING) {
    graph.note_change();
  }
  node.parameters[index] = data;
  if (replicated) node.replicated_over[index] = container;
}

}  // namespace paag::vx

using namespace paag::vx;

vx_node vxCreateGenericNode(vx_graph graph, vx_kernel kernel) {
  return handed_out<vx_node>(graph, [&] {
    auto& owner = object<Graph>(graph);
    auto& chosen = object<Kernel>(kernel);
    require(chosen.finalized && chosen.context == owner.context, VX_ERROR_INVALID_PARAMETERS,
            "the kernel is not finalized, or is of another context");
    owner.note_change();
    return owner.nodes.emplace_back(new Node(owner, chosen));
  });
}

vx_status vxRemoveNode(vx_node* node) {
  if (!node) return VX_ERROR_INVALID_REFERENCE;
  const vx_status status = on_node(*node, [](Node& removed) {
    Graph& graph = graph_of(removed);
    graph.note_change();
    removed.leave_graph();
    std::erase(graph.nodes, &removed);
  });
  return status == VX_SUCCESS ? vxReleaseNode(node) : status;
}

vx_status vxQueryNode(vx_node node, vx_enum attribute, void* value, vx_size size) {
  return on_node(node, [&](const Node& asked) { query(asked, attribute, {value, size}); });
}

vx_status vxSetNodeAttribute(vx_node node, vx_enum attribute, const void* value, vx_size size) {
  return on_node(node, [&](Node& changed) {
    const Attribute given(value, size);
    switch (attribute) {
      case VX_NODE_BORDER:
        check_border(given.get<vx_border_t>());
        graph_of(changed).note_change();
        changed.border = given.get<vx_border_t>();
        return;
      case VX_NODE_VALID_RECT_RESET:
        changed.reset_valid_region = given.get<vx_bool>();
        return;
      case VX_NODE_LOCAL_DATA_SIZE:
      case VX_NODE_LOCAL_DATA_PTR:
        require(changed.may_set_local_data, VX_ERROR_NOT_SUPPORTED,
                "only its initializer and deinitializer set local data, if the kernel has no size "
                "for it");
        if (attribute == VX_NODE_LOCAL_DATA_SIZE) changed.local_data_size = given.get<vx_size>();
        if (attribute == VX_NODE_LOCAL_DATA_PTR) changed.local_data = given.get<void*>();
        return;
      default:
        Attribute::refuse_unknown();
    }
  });
}

vx_status vxSetNodeTarget(vx_node node, vx_enum target, const char* name) {
  return on_node(node, [&](const Node&) { check_target(target, name); });
}

vx_status vxAssignNodeCallback(vx_node node, vx_nodecomplete_f callback) {
  return on_node(node, [&](Node& changed) { changed.callback = callback; });
}

vx_nodecomplete_f vxRetrieveNodeCallback(vx_node node) {
  vx_nodecomplete_f callback = nullptr;
  on_node(node, [&](const Node& asked) { callback = asked.callback; });
  return callback;
}

vx_status vxReplicateNode(vx_graph graph, vx_node node, vx_bool* replicated, vx_uint32 count) {
  return on_node(node, [&](Node& first) {
    auto& owner = object<Graph>(graph);
    require(first.graph == &owner && replicated && count == first.parameters.size(),
            VX_ERROR_INVALID_PARAMETERS, "it needs its own graph, and a flag for each parameter");
    std::vector<Hold<Data>> containers(count);
    for (size_t i = 0; i < count; ++i) {
      if (replicated[i]) containers[i] = container_led_by(first.parameters[i]);
    }
    owner.note_change();
    first.replicated_over = std::move(containers);
  });
}

vx_parameter vxGetParameterByIndex(vx_node node, vx_uint32 index) {
  return handed_out<vx_parameter>(node, [&] {
    auto& owner = object<Node>(node);
    return new Parameter(*owner.kernel, &owner, index);
  });
}

vx_status vxSetParameterByIndex(vx_node node, vx_uint32 index, vx_reference value) {
  return on_node(node, [&](Node& changed) { set_parameter(changed, index, value); });
}

vx_status vxSetParameterByReference(vx_parameter parameter, vx_reference value) {
  return guarded(parameter, [&] {
    const auto& changed = object<Parameter>(parameter);
    return vxSetParameterByIndex(handle_of<vx_node>(changed.node), changed.index, value);
  });
}

vx_status vxQueryParameter(vx_parameter parameter, vx_enum attribute, void* value, vx_size size) {
  return guarded(parameter, [&] {
    const auto& asked = object<Parameter>(parameter);
    const ParameterSpec& spec = asked.kernel->parameters[asked.index];
    Data* data = asked.node ? asked.node->parameters[asked.index] : nullptr;
    const Attribute answer(value, size);
    const auto hand_out = [&](const Hold<Reference>& given) {
      answer.put<vx_reference>(handle_of(given));
      if (given) ++given->application_holds;
    };
    switch (attribute) {
      case VX_PARAMETER_INDEX:
        return answer.put<vx_uint32>(asked.index);
      case VX_PARAMETER_DIRECTION:
        return answer.put<vx_enum>(spec.direction);
      case VX_PARAMETER_TYPE:
        return answer.put<vx_enum>(spec.type);
      case VX_PARAMETER_STATE:
        return answer.put<vx_enum>(spec.state);
      case VX_PARAMETER_REF:
        return hand_out(data);
      case VX_PARAMETER_META_FORMAT:
        return hand_out(
            new MetaFormat(*asked.context, data ? data->shape : Shape{.type = spec.type}));
      default:
        Attribute::refuse_unknown();
    }
  });
}
