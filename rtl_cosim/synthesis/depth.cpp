#include "rtl_cosim/synthesis/depth.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.h"

namespace paag {
namespace {

// A module with all its instances laid out, and the depth of every net.
class FlatDesign {
 public:
  struct Instance {
    std::string path;
    std::string module;
    size_t begin;  // its nodes
    size_t end;
  };

  FlatDesign(const Netlist& netlist, const std::string& top) : netlist_(netlist) {
    place("", top);
    for (size_t node = 0; node < nodes_.size(); ++node) settle(node);
  }

  const std::vector<Instance>& instances() const { return instances_; }
  uint32_t depth(size_t node) const { return nodes_[node].depth; }

  // An input that the instance only passes on, or does not use, is not its own.
  size_t deepest_in(const Instance& instance) const {
    size_t deepest = instance.begin;
    for (size_t node = instance.begin; node < instance.end; ++node) {
      if (!nodes_[node].net->sources.empty() && depth(node) >= depth(deepest)) deepest = node;
    }
    return deepest;
  }

  std::string path_to(size_t node) const {
    const Node& here = nodes_[node];
    std::string path = here.latest == kNone ? "" : path_to(here.latest);
    if (!here.net->name.empty()) path += fmt::format("  {:3} {}\n", here.depth, name_of(here));
    return path;
  }

 private:
  static constexpr size_t kNone = SIZE_MAX;
  enum class State : uint8_t { New, Open, Settled };

  struct Node {
    const Net* net;
    size_t instance;
    size_t driver = kNone;  // across a port
    size_t latest = kNone;  // the source that settles last
    uint32_t depth = 0;
    State state = State::New;
  };

  std::string name_of(const Node& node) const {
    return instances_[node.instance].path + node.net->name;
  }

  const Module& module(const std::string& name) const {
    if (!netlist_.contains(name)) throw InputError("the netlist has no module '{}'", name);
    return netlist_.at(name);
  }

  // Gives the instance's first node.
  size_t place(const std::string& path, const std::string& name) {
    const size_t begin = nodes_.size();
    for (const Net& net : module(name).nets) nodes_.push_back({&net, instances_.size()});
    instances_.push_back({path, name, begin, nodes_.size()});
    for (const Module::Instance& child : module(name).instances) {
      const size_t child_begin = place(path + child.name + '.', child.module);
      const Module& inner = module(child.module);
      for (const auto& [port, outside] : child.connections) {
        const bool is_input = inner.inputs.contains(port);
        const std::vector<NetId>& inside = (is_input ? inner.inputs : inner.outputs).at(port);
        for (size_t bit = 0; bit < outside.size(); ++bit) {
          const size_t outer_node = begin + outside[bit];
          const size_t inner_node = child_begin + inside.at(bit);
          nodes_[is_input ? inner_node : outer_node].driver = is_input ? outer_node : inner_node;
        }
      }
    }
    return begin;
  }

  void settle(size_t index) {
    Node& node = nodes_[index];
    if (node.state == State::Settled) return;
    if (node.state == State::Open)
      throw InputError("a combinational loop runs through '{}'", name_of(node));
    node.state = State::Open;
    const auto wait_for = [&](size_t source) {
      settle(source);
      if (node.latest == kNone || depth(source) > depth(node.latest)) node.latest = source;
    };
    if (node.driver != kNone) wait_for(node.driver);
    for (const NetId source : node.net->sources) {
      if (!is_constant(source)) wait_for(instances_[node.instance].begin + source);
    }
    node.depth = node.net->gates + (node.latest == kNone ? 0 : depth(node.latest));
    node.state = State::Settled;
  }

  const Netlist& netlist_;
  std::vector<Node> nodes_;
  std::vector<Instance> instances_;
};

uint32_t depth_alone(const Netlist& netlist, const std::string& module) {
  const FlatDesign design(netlist, module);
  uint32_t depth = 0;
  for (const FlatDesign::Instance& instance : design.instances())
    depth = std::max(depth, design.depth(design.deepest_in(instance)));
  return depth;
}

}  // namespace

std::map<std::string, Arrivals> arrivals(const Netlist& netlist, const std::string& top) {
  const FlatDesign design(netlist, top);
  std::map<std::string, Arrivals> by_module;
  for (const FlatDesign::Instance& instance : design.instances()) {
    Arrivals& latest = by_module[instance.module];
    latest.resize(instance.end - instance.begin);
    for (size_t net = 0; net < latest.size(); ++net)
      latest[net] = std::max(latest[net], design.depth(instance.begin + net));
  }
  return by_module;
}

std::vector<ModuleFigures> measure(const Netlist& netlist, const std::string& top) {
  const FlatDesign design(netlist, top);
  std::map<std::string, ModuleFigures> by_name;
  std::map<std::string, uint32_t> depths_alone;
  for (const FlatDesign::Instance& instance : design.instances()) {
    const Module& module = netlist.at(instance.module);
    ModuleFigures& figures = by_name[source_name(instance.module)];
    figures.name = source_name(instance.module);
    ++figures.instances;
    figures.gates += module.gates;
    figures.flip_flops += module.flip_flops;
    figures.memory_bits += module.memory_bits;
    if (!depths_alone.contains(instance.module))
      depths_alone[instance.module] = depth_alone(netlist, instance.module);
    figures.depth_alone = std::max(figures.depth_alone, depths_alone[instance.module]);
    const size_t deepest = design.deepest_in(instance);
    if (design.depth(deepest) > figures.depth) {
      figures.depth = design.depth(deepest);
      figures.path = design.path_to(deepest);
    }
  }
  std::vector<ModuleFigures> all;
  all.reserve(by_name.size());
  for (auto& [name, figures] : by_name) all.push_back(std::move(figures));
  return all;
}

}  // namespace paag
