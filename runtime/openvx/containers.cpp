// Pyramids, object arrays and delays.
#include <algorithm>

#include "runtime/openvx/graph.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

Shape pyramid_shape(size_t levels, float scale, uint32_t width, uint32_t height,
                    vx_df_image format) {
  return {.type = VX_TYPE_PYRAMID,
          .format = format,
          .width = width,
          .height = height,
          .count = levels,
          .scale = scale};
}

Hold<Data> make_container(const Owner& owner, vx_enum type, const Data& exemplar, size_t count) {
  require(exemplar.type != VX_TYPE_DELAY && exemplar.type != type, VX_ERROR_INVALID_PARAMETERS,
          "the exemplar is of a type that this cannot hold");
  Hold<Data> container = make_data(owner, {.type = type, .element = exemplar.type, .count = count});
  for (size_t i = 0; i < count; ++i) {
    container->items.push_back(
        exemplar.type == VX_TYPE_OBJECT_ARRAY
            ? make_container(owner, exemplar.type, *exemplar.items[0], exemplar.items.size())
            : make_data(owner, exemplar.shape));
    container->items.back()->container = container;
  }
  return container;
}

template <class Handle, class OwnerHandle>
Handle create_container(OwnerHandle owner, vx_enum type, vx_reference exemplar, size_t count,
                        const char* function = __builtin_FUNCTION()) {
  const auto body = [&] {
    return make_container(owner, type, data_object(exemplar, VX_TYPE_REFERENCE), count);
  };
  return handed_out<Handle>(owner, body, function);
}

Data* item_of(const void* handle, vx_enum type, size_t index) {
  const Data& container = data_object(handle, type);
  require(index < container.items.size(), VX_ERROR_INVALID_PARAMETERS, "there is no such item");
  return container.items[index];
}

// What will stand where `data` stands in the delay, once that has aged. Null if it is not in there.
Data* successor(const Data* data, const Data& delay) {
  if (!data || !data->container) return nullptr;
  const auto& siblings = data->container->items;
  const size_t index = std::find(siblings.begin(), siblings.end(), data) - siblings.begin();
  if (data->container == &delay) return siblings[(index + siblings.size() - 1) % siblings.size()];
  const Data* container = successor(data->container, delay);
  return container ? container->items[index] : nullptr;
}

}  // namespace

void age(Data& delay) {
  for (const auto& [number, found] : delay.context->objects) {
    if (found->type != VX_TYPE_NODE) continue;
    auto& node = static_cast<Node&>(*found);
    for (auto* held : {&node.parameters, &node.replicated_over}) {
      for (Hold<Data>& parameter : *held) {
        if (Data* next = successor(parameter, delay)) parameter = next;
      }
    }
  }
  std::rotate(delay.items.begin(), delay.items.end() - 1, delay.items.end());
}

}  // namespace paag::vx

using namespace paag::vx;

vx_pyramid vxCreatePyramid(vx_context context, vx_size levels, vx_float32 scale, vx_uint32 width,
                           vx_uint32 height, vx_df_image format) {
  return create<vx_pyramid>(context, pyramid_shape(levels, scale, width, height, format));
}

vx_pyramid vxCreateVirtualPyramid(vx_graph graph, vx_size levels, vx_float32 scale, vx_uint32 width,
                                  vx_uint32 height, vx_df_image format) {
  return create<vx_pyramid>(graph, pyramid_shape(levels, scale, width, height, format));
}

vx_image vxGetPyramidLevel(vx_pyramid pyramid, vx_uint32 level) {
  return handed_out<vx_image>(pyramid, [&] { return item_of(pyramid, VX_TYPE_PYRAMID, level); });
}

vx_object_array vxCreateObjectArray(vx_context context, vx_reference exemplar, vx_size count) {
  return create_container<vx_object_array>(context, VX_TYPE_OBJECT_ARRAY, exemplar, count);
}

vx_object_array vxCreateVirtualObjectArray(vx_graph graph, vx_reference exemplar, vx_size count) {
  return create_container<vx_object_array>(graph, VX_TYPE_OBJECT_ARRAY, exemplar, count);
}

vx_reference vxGetObjectArrayItem(vx_object_array array, vx_uint32 index) {
  return handed_out<vx_reference>(array,
                                  [&] { return item_of(array, VX_TYPE_OBJECT_ARRAY, index); });
}

vx_delay vxCreateDelay(vx_context context, vx_reference exemplar, vx_size slots) {
  return create_container<vx_delay>(context, VX_TYPE_DELAY, exemplar, slots);
}

// Unlike other objects, a slot is only lent.
vx_reference vxGetReferenceFromDelay(vx_delay delay, vx_int32 age) {
  const std::scoped_lock lock(library_mutex());
  Reference* slot = nullptr;
  const vx_status status =
      guarded(delay, [&] { slot = item_of(delay, VX_TYPE_DELAY, -int64_t{age}); });
  return handle_of(slot ? slot : error_object(delay, status));
}

vx_status vxAgeDelay(vx_delay delay) {
  return guarded(delay, [&] { age(data_object(delay, VX_TYPE_DELAY)); });
}
