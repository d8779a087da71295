#include "rtl_cosim/synthesis/netlist.h"

#include <llvm/Support/JSON.h>

#include <algorithm>
#include <bit>
#include <span>

#include "support/error.h"

namespace paag {
namespace {

using llvm::json::Object;
using llvm::json::Value;

const std::map<std::string_view, std::string_view> kCovers = {
    {"$_NOT_", "0 1"},        {"$_AND_", "11 1"},        {"$_OR_", "00 0"},
    {"$_XOR_", "01 1\n10 1"}, {"$_XNOR_", "00 1\n11 1"}, {"$_MUX_", "1-0 1\n-11 1"}};

const Object& object(const Value* value) {
  if (value == nullptr || value->getAsObject() == nullptr)
    throw InputError("this is not a netlist from Yosys's write_json");
  return *value->getAsObject();
}

// In order of name, which a JSON object does not keep.
std::map<std::string, const Value*> members(const Object& parent, const char* key) {
  std::map<std::string, const Value*> sorted;
  for (const auto& [name, value] : object(parent.get(key))) sorted[name.str()] = &value;
  return sorted;
}

// The levels of a tree of two-input gates.
uint32_t tree_depth(size_t inputs) { return inputs == 0 ? 0 : std::bit_width(inputs - 1); }

class ModuleReader {
 public:
  ModuleReader(const std::string& name, const Object& json) : name_(source_name(name)) {
    module_.nets.resize(2);
    for (const auto& [port, value] : members(json, "ports")) {
      const bool is_input = object(value).getString("direction") == "input";
      (is_input ? module_.inputs : module_.outputs)[port] = nets(object(value).get("bits"));
    }
    for (const auto& [wire, value] : members(json, "netnames")) {
      if (wire.starts_with('$')) continue;
      for (const NetId net : nets(object(value).get("bits"))) {
        std::string& known = module_.nets[net].name;
        if (known.empty() || wire.ends_with("_q")) known = wire;
      }
    }
    for (const auto& [cell, value] : members(json, "cells")) read_cell(cell, object(value));
  }

  Module take() { return std::move(module_); }

 private:
  NetId add_net(Net net) {
    module_.nets.push_back(std::move(net));
    return module_.nets.size() - 1;
  }

  std::vector<NetId> nets(const Value* bits) {
    std::vector<NetId> ids;
    if (bits == nullptr || bits->getAsArray() == nullptr) return ids;
    for (const Value& bit : *bits->getAsArray()) {
      const int64_t number = bit.getAsInteger().value_or(bit.getAsString() == "1" ? 1 : 0);
      if (!ids_.contains(number)) ids_[number] = add_net({});
      ids.push_back(ids_[number]);
    }
    return ids;
  }

  void read_cell(const std::string& name, const Object& cell) {
    const std::string type = cell.getString("type").value_or("").str();
    Ports pins;
    for (const auto& [pin, bits] : members(cell, "connections")) pins[pin] = nets(bits);

    if (kCovers.contains(type)) {
      Net& output = module_.nets[pins.at("Y").at(0)];
      for (const char* pin : {"A", "B", "S"}) {
        if (pins.contains(pin)) output.sources.push_back(pins.at(pin).at(0));
      }
      output.gates = pins.contains("S") ? 2 : 1;
      output.cover = kCovers.at(type);
      ++module_.gates;
    } else if (type == "$_DFF_P_" || type == "$_DFFE_PP_" || type == "$_DFFE_PN_") {
      // An enable is as deep as a multiplexer in front of the flip-flop.
      std::vector<NetId> inputs = pins["E"];
      const uint32_t gates = inputs.empty() ? 0 : 2;
      inputs.push_back(pins.at("D").at(0));
      add_net({inputs, gates, module_.nets[pins.at("Q").at(0)].name});
      ++module_.flip_flops;
    } else if (type == "$mem_v2") {
      read_memory(name, pins, object(cell.get("parameters")));
    } else if (type.starts_with("$_DLATCH")) {
      throw InputError("{} has a latch, {}: assign to it on every path", name_,
                       module_.nets[pins.at("Q").at(0)].name);
    } else if (type.starts_with('$')) {
      throw InputError("{} has a cell {}, whose depth is unknown", name_, type);
    } else {
      module_.instances.push_back({name, type, std::move(pins)});
    }
  }

  // A port is as deep as if it were made of gates. Its decoder is an inverter and a tree of ANDs.
  // A read masks each word and ORs them all; a write picks among the ports and the old word.
  void read_memory(const std::string& name, Ports& pins, const Object& parameters) {
    const auto number = [&](const char* key) {
      return static_cast<size_t>(parameters.getInteger(key).value_or(0));
    };
    const auto port = [&](const char* pin, size_t width, size_t index) {
      const auto bits = std::span(pins.at(pin)).subspan(index * width, width);
      return std::vector(bits.begin(), bits.end());
    };
    const size_t width = number("WIDTH");
    const size_t address_bits = number("ABITS");
    const uint32_t decoder = 1 + tree_depth(address_bits);
    module_.memory_bits += width * number("SIZE");

    for (size_t index = 0; index < number("RD_PORTS"); ++index) {
      std::vector<NetId> address = port("RD_ADDR", address_bits, index);
      std::erase_if(address, is_constant);
      const uint32_t bits = std::min<uint32_t>(address.size(), tree_depth(number("SIZE")));
      const NetId word = add_net({address, bits == 0 ? 0 : decoder + 1 + bits, name});
      for (const NetId net : port("RD_DATA", width, index)) module_.nets[net].sources = {word};
    }
    const uint32_t choice = 1 + tree_depth(number("WR_PORTS") + 1);
    add_net({pins["WR_ADDR"], decoder + 1 + choice, name});
    add_net({pins["WR_EN"], 1 + choice, name});
    add_net({pins["WR_DATA"], choice, name});
  }

  std::string name_;
  Module module_;
  std::map<int64_t, NetId> ids_{{0, 0}, {1, 1}};
};

}  // namespace

Netlist read_netlist(std::string_view json) {
  llvm::Expected<Value> root = llvm::json::parse(json);
  if (!root) throw InputError("the netlist is not JSON: {}", llvm::toString(root.takeError()));
  Netlist netlist;
  for (const auto& [name, module] : members(object(&*root), "modules"))
    netlist[name] = ModuleReader(name, object(module)).take();
  return netlist;
}

std::string source_name(const std::string& module) { return module.substr(0, module.find('$')); }

}  // namespace paag
