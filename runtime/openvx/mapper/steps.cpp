#include "runtime/openvx/mapper/steps.h"

#include "runtime/openvx/array.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

paag_vx_plane on_array(const Plane& plane) {
  return {plane.storage->address() + plane.offset, static_cast<int32_t>(plane.stride),
          static_cast<int32_t>(plane.width), static_cast<int32_t>(plane.height)};
}

uint32_t on_array(const Data& data, std::vector<Plane>& touched) {
  for (Plane& plane : footprint(data)) touched.push_back(std::move(plane));
  return data.storage->address() + data.offset;
}

template <class Port>
void cover(RowStep& step, const Port& port) {
  step.width = (port.plane.width + port.scale_x - 1) / port.scale_x;
  step.height = (port.plane.height + port.scale_y - 1) / port.scale_y;
}

}  // namespace

void StepList::begin_node(int node, std::string label) {
  next_ = {};
  next_.node = node;
  next_.label = std::move(label);
}

void StepList::finish_step() {
  steps_.push_back(next_);
  begin_node(next_.node, next_.label);
}

void StepList::add(RowStep step) {
  require(step.inputs.size() <= PAAG_VX_PORTS && step.outputs.size() <= PAAG_VX_PORTS,
          VX_ERROR_NOT_SUPPORTED, "a row function has at most 4 input images and 4 output images");
  device_function(step.function);
  if (step.width == 0 && !step.outputs.empty()) cover(step, step.outputs[0]);
  if (step.width == 0 && !step.inputs.empty()) cover(step, step.inputs[0]);
  if (step.width == 0 || step.height == 0) return;
  next_.is_row = true;
  next_.row = std::move(step);
  finish_step();
}

void StepList::add(WholeStep step) {
  device_function(step.function);
  next_.whole = std::move(step);
  finish_step();
}

Plane StepList::temporary(uint32_t width, uint32_t height, uint32_t pixel_bytes) {
  return make_plane(width, height, pixel_bytes, true);
}

paag_vx_plane StepList::read(const Plane& plane) {
  return on_array(next_.reads.emplace_back(plane));
}

paag_vx_plane StepList::write(const Plane& plane) {
  next_.writes.push_back(plane);
  return read(plane);
}

uint32_t StepList::read(const Data& data) { return on_array(data, next_.reads); }

uint32_t StepList::write(Data& data) {
  read(data);
  return on_array(data, next_.writes);
}

Storage& StepList::allocate(size_t bytes) {
  return *memory_.emplace_back(std::make_shared<Storage>(std::max<size_t>(bytes, 1), false));
}

uint32_t StepList::scratch(size_t bytes) { return allocate(bytes).address(); }

uint32_t StepList::constant(std::string_view bytes) {
  Storage& storage = allocate(bytes.size());
  std::copy(bytes.begin(), bytes.end(), storage.host_bytes());
  return storage.address();
}

uint32_t StepList::workers() const { return array_settings().pe_count(); }

}  // namespace paag::vx
