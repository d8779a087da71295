// Making and reaching data objects. All of these throw Error.
#pragma once

#include "runtime/openvx/api.h"
#include "runtime/openvx/data.h"
#include "runtime/openvx/storage.h"

namespace paag::vx {

bool is_data_type(vx_enum type);

// VX_TYPE_REFERENCE stands for any data object.
Data& data_object(const void* handle, vx_enum type);

// Where an object is made: in a context, or in a graph if it is virtual.
struct Owner {
  Owner(vx_context handle);
  Owner(vx_graph handle);
  explicit Owner(const Data& sibling) : context(sibling.context), scope(sibling.scope) {}

  Context* context;
  uint64_t scope = 0;
};

Hold<Data> make_data(const Owner& owner, const Shape& shape);

template <class Handle, class OwnerHandle>
Handle create(OwnerHandle owner, const Shape& shape, const char* function = __builtin_FUNCTION()) {
  return handed_out<Handle>(owner, [&] { return make_data(owner, shape); }, function);
}

// A size that is too large stays too large.
inline uint32_t narrow(size_t size) { return std::min<size_t>(size, UINT32_MAX); }

// False while a virtual object waits for a validator to fill in its shape.
bool is_complete(const Shape& shape);

// Gives the object this shape, and fresh storage if the shape is complete.
void reshape(Data& data, const Shape& shape);

struct PlaneFormat {
  uint32_t pixel_bytes;
  uint32_t step_x = 1;  // pixels of the image for one of the plane
  uint32_t step_y = 1;
};

std::vector<PlaneFormat> planes_of(vx_df_image format);
Plane make_plane(uint32_t width, uint32_t height, uint32_t pixel_bytes, bool transient);

// All the bytes of an object and its items, as planes.
std::vector<Plane> footprint(const Data& data);
bool overlap(const Plane& a, const Plane& b);

// The application may read or write the object in this way. Gives whether it writes.
bool check_access(const Data& data, vx_enum usage, vx_enum memory);

// One of the two ways, by `usage`.
void copy_data(const Data& data, const Grid& own, const Grid& user, const GridSize& size,
               vx_enum usage, vx_enum memory);

// The application maps the bytes themselves, so a map is only a number.
void begin_map(Data& data, vx_map_id* id, void** pointer, void* bytes);
vx_status end_map(const void* handle, vx_enum type, vx_map_id id,
                  const char* function = __builtin_FUNCTION());

void check_area(const Data& data, const vx_rectangle_t* area);

// Each slot of a delay becomes one older, and nodes' parameters follow.
void age(Data& delay);

}  // namespace paag::vx
