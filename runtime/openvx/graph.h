// Kernels, nodes and graphs.
#pragma once

#include <memory>
#include <optional>

#include "runtime/openvx/builtin.h"
#include "runtime/openvx/context.h"

namespace paag::vx {

struct Graph;
struct GraphRecord;
struct TilingCache;

// A user kernel's code on the array.
struct DeviceFunction {
  std::string name;
  uint32_t radius;
  double cost;
};

struct Kernel : Reference {
  static constexpr vx_enum kType = VX_TYPE_KERNEL;
  Kernel(Context& context, vx_enum id, std::string name)
      : Reference(&context, kType), id(id), kernel_name(std::move(name)) {}

  bool on_host() const { return run != nullptr; }

  vx_enum id;
  std::string kernel_name;
  std::vector<ParameterSpec> parameters;
  const Builtin* builtin = nullptr;

  bool finalized = false;
  vx_kernel_f run = nullptr;
  std::optional<DeviceFunction> device_function;
  vx_kernel_validate_f validate = nullptr;
  vx_kernel_initialize_f initialize = nullptr;
  vx_kernel_deinitialize_f deinitialize = nullptr;
  size_t local_data_size = 0;
};

struct Node : Reference {
  static constexpr vx_enum kType = VX_TYPE_NODE;
  Node(Graph& graph, Kernel& kernel);

  // As messages name it.
  std::string title() const;
  bool writes(size_t index) const { return kernel->parameters[index].direction == VX_OUTPUT; }

  // The parameters of each replica. A node that is not replicated has one.
  std::vector<std::vector<Data*>> replicas() const;
  Call call(const std::vector<Data*>& replica) const;

  // Runs one of the application's callbacks, and throws if it fails.
  void call_back(vx_kernel_f function, const std::vector<Data*>& replica, const char* what);
  void initialize();
  void deinitialize();

  // All that is then left of it is a handle to release.
  void leave_graph();

  Graph* graph;  // null once removed
  Hold<Kernel> kernel;
  std::vector<Hold<Data>> parameters;
  std::vector<Hold<Data>> replicated_over;  // a container or null for each parameter; or empty
  vx_border_t border{VX_BORDER_UNDEFINED, {}};
  vx_nodecomplete_f callback = nullptr;
  vx_status status = VX_SUCCESS;
  vx_perf_t perf{};
  bool reset_valid_region = false;

  bool initialized = false;
  bool may_set_local_data = false;
  size_t local_data_size = 0;
  void* local_data = nullptr;
  std::vector<uint8_t> own_local_data;
};

struct Parameter : Reference {
  static constexpr vx_enum kType = VX_TYPE_PARAMETER;
  Parameter(Kernel& kernel, Node* node, uint32_t index);

  Hold<Kernel> kernel;
  Hold<Node> node;  // null for a kernel's own
  uint32_t index;
};

struct MetaFormat : Reference {
  static constexpr vx_enum kType = VX_TYPE_META_FORMAT;
  MetaFormat(Context& context, Shape shape) : Reference(&context, kType), shape(std::move(shape)) {}

  Shape shape;
  vx_kernel_image_valid_rectangle_f valid_region = nullptr;
};

struct Graph : Reference {
  static constexpr vx_enum kType = VX_TYPE_GRAPH;
  explicit Graph(Context& context);
  ~Graph() override;

  // Throws while the graph runs.
  void note_change();

  std::vector<Hold<Node>> nodes;
  std::vector<std::pair<Hold<Node>, uint32_t>> parameters;
  std::vector<Hold<Data>> aging_delays;
  vx_enum state = VX_GRAPH_STATE_UNVERIFIED;
  std::optional<vx_status> scheduled;  // what vxWaitGraph will say
  vx_perf_t perf{};
  std::shared_ptr<GraphRecord> record;
  std::shared_ptr<TilingCache> tilings;
};

// An Error that is one node's fault.
struct NodeError {
  Hold<Node> node;
  Error error;
};

// Within a catch block: throws it again as a NodeError.
[[noreturn]] void blame(Node& node);

// Writers before readers. Throws NodeError for a cycle or two writers.
std::vector<Node*> dependency_order(const Graph& graph);

// These throw NodeError or Error.
void verify(Graph& graph);
void map_onto_array(Graph& graph);
void execute(Graph& graph);

void set_parameter(Node& node, uint32_t index, vx_reference value);
void lower_device_function(const Node& node, const Call& call, Steps& steps);

}  // namespace paag::vx
