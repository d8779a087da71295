// Reading, writing, copying, filling and mapping buffers. The host does these, in no simulated
// time.

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <bit>

#include "runtime/opencl/array.h"
#include "runtime/opencl/calls.h"
#include "runtime/opencl/commands.h"

namespace paag::opencl {
namespace {

using Triple = std::array<size_t, 3>;  // bytes, rows, slices

constexpr cl_mem_flags kHostMayNotRead = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags kHostMayNotWrite = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;

Triple triple_at(const size_t* numbers) {
  require(numbers != nullptr, CL_INVALID_VALUE);
  return {numbers[0], numbers[1], numbers[2]};
}

// Rows of bytes in a buffer or in the host's memory. They lie in rising order.
class Rows {
 public:
  Rows(const Triple& origin, const Triple& region, size_t row_pitch, size_t slice_pitch)
      : region_(region),
        row_pitch_(row_pitch != 0 ? row_pitch : region[0]),
        slice_pitch_(slice_pitch != 0 ? slice_pitch : least_slice_pitch()),
        first_(offset_of(origin)) {
    require(!llvm::is_contained(region, 0) && row_pitch_ >= region[0] &&
                slice_pitch_ >= least_slice_pitch(),
            CL_INVALID_VALUE);
  }
  Rows(size_t offset, size_t size) : Rows({offset, 0, 0}, {size, 1, 1}, 0, 0) {}

  size_t count() const { return region_[1] * region_[2]; }
  size_t length() const { return region_[0]; }
  size_t start(size_t row) const {
    return first_ + offset_of({0, row % region_[1], row / region_[1]});
  }

  const Rows& within(const _cl_mem& buffer) const {
    const size_t span = offset_of({region_[0], region_[1] - 1, region_[2] - 1});
    require(llvm::SaturatingAdd(first_, span) <= buffer.size, CL_INVALID_VALUE);
    return *this;
  }

 private:
  size_t least_slice_pitch() const { return llvm::SaturatingMultiply(region_[1], row_pitch_); }
  size_t offset_of(const Triple& place) const {
    return llvm::SaturatingMultiplyAdd(place[2], slice_pitch_,
                                       llvm::SaturatingMultiplyAdd(place[1], row_pitch_, place[0]));
  }

  Triple region_;
  size_t row_pitch_;
  size_t slice_pitch_;
  size_t first_;
};

// Gives the bytes copied.
size_t copy_rows(void* to, const Rows& to_rows, const void* from, const Rows& from_rows) {
  for (size_t row = 0; row < to_rows.count(); ++row) {
    std::memmove(static_cast<uint8_t*>(to) + to_rows.start(row),
                 static_cast<const uint8_t*>(from) + from_rows.start(row), to_rows.length());
  }
  return to_rows.count() * to_rows.length();
}

// A read if the host's memory may be changed, else a write.
template <class Host>
void exchange(const Order& order, cl_command_type type, cl_bool blocks, const Ref<_cl_mem>& buffer,
              const Rows& rows, Host* host, const Rows& host_rows) {
  constexpr bool kWrites = std::is_const_v<Host>;
  rows.within(*buffer);
  require(host != nullptr, CL_INVALID_VALUE);
  require((buffer->flags & (kWrites ? kHostMayNotWrite : kHostMayNotRead)) == 0,
          CL_INVALID_OPERATION);
  const auto work = [=](_cl_event& /*command*/) {
    if constexpr (kWrites) {
      the_array().count_transfer(copy_rows(buffer->bytes, rows, host, host_rows), 0);
    } else {
      the_array().count_transfer(0, copy_rows(host, host_rows, buffer->bytes, rows));
    }
  };
  order.submit(type, work, blocks != CL_FALSE);
}

template <cl_command_type Type, class Host>
void exchange_bytes(cl_command_queue queue, cl_mem handle, cl_bool blocks, size_t offset,
                    size_t size, Host* host, cl_uint count, const cl_event* awaited,
                    cl_event* event) {
  const Order order(queue, count, awaited, event);
  const Ref<_cl_mem> buffer = order.buffer(handle);
  exchange(order, Type, blocks, buffer, {offset, size}, host, {0, size});
}

template <cl_command_type Type, class Host>
void exchange_rows(cl_command_queue queue, cl_mem handle, cl_bool blocks, const size_t* origin,
                   const size_t* host_origin, const size_t* region, size_t row_pitch,
                   size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch, Host* host,
                   cl_uint count, const cl_event* awaited, cl_event* event) {
  const Order order(queue, count, awaited, event);
  const Ref<_cl_mem> buffer = order.buffer(handle);
  exchange(order, Type, blocks, buffer,
           {triple_at(origin), triple_at(region), row_pitch, slice_pitch}, host,
           {triple_at(host_origin), triple_at(region), host_row_pitch, host_slice_pitch});
}

void copy(const Order& order, cl_command_type type, const Ref<_cl_mem>& from, const Rows& from_rows,
          const Ref<_cl_mem>& to, const Rows& to_rows) {
  from_rows.within(*from);
  to_rows.within(*to);
  for (size_t read = 0, written = 0; std::max(read, written) < to_rows.count();) {
    const size_t source = from->address + from_rows.start(read);
    const size_t target = to->address + to_rows.start(written);
    require(std::max(source, target) - std::min(source, target) >= to_rows.length(),
            CL_MEM_COPY_OVERLAP);
    ++(source < target ? read : written);
  }
  order.submit(type, [=](_cl_event&) { copy_rows(to->bytes, to_rows, from->bytes, from_rows); });
}

void copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                 size_t to_offset, size_t size, cl_uint count, const cl_event* awaited,
                 cl_event* event) {
  const Order order(queue, count, awaited, event);
  const std::array buffers{order.buffer(from), order.buffer(to)};
  copy(order, CL_COMMAND_COPY_BUFFER, buffers[0], {from_offset, size}, buffers[1],
       {to_offset, size});
}

void copy_rectangle(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                    const size_t* to_origin, const size_t* region, size_t from_row_pitch,
                    size_t from_slice_pitch, size_t to_row_pitch, size_t to_slice_pitch,
                    cl_uint count, const cl_event* awaited, cl_event* event) {
  const Order order(queue, count, awaited, event);
  const std::array buffers{order.buffer(from), order.buffer(to)};
  copy(order, CL_COMMAND_COPY_BUFFER_RECT, buffers[0],
       {triple_at(from_origin), triple_at(region), from_row_pitch, from_slice_pitch}, buffers[1],
       {triple_at(to_origin), triple_at(region), to_row_pitch, to_slice_pitch});
}

void fill_buffer(cl_command_queue queue, cl_mem handle, const void* pattern, size_t pattern_size,
                 size_t offset, size_t size, cl_uint count, const cl_event* awaited,
                 cl_event* event) {
  const Order order(queue, count, awaited, event);
  const Ref<_cl_mem> buffer = order.buffer(handle);
  require(pattern != nullptr && std::has_single_bit(pattern_size) &&
              pattern_size <= kMostAlignment && (offset | size) % pattern_size == 0 &&
              llvm::SaturatingAdd(offset, size) <= buffer->size,
          CL_INVALID_VALUE);
  const std::string bytes(static_cast<const char*>(pattern), pattern_size);
  order.submit(CL_COMMAND_FILL_BUFFER, [=](_cl_event&) {
    for (size_t at = offset; at < offset + size; at += bytes.size()) {
      std::memcpy(buffer->bytes + at, bytes.data(), bytes.size());
    }
  });
}

uint8_t* mapped_bytes(const _cl_mem& buffer) {
  return buffer.host_bytes != nullptr ? buffer.host_bytes : buffer.bytes;
}

void* map_buffer(cl_command_queue queue, cl_mem handle, cl_bool blocks, cl_map_flags flags,
                 size_t offset, size_t size, cl_uint count, const cl_event* awaited,
                 cl_event* event) {
  const Order order(queue, count, awaited, event);
  const Ref<_cl_mem> buffer = order.buffer(handle);
  const Rows rows = Rows(offset, size).within(*buffer);
  const bool discards = flags == CL_MAP_WRITE_INVALIDATE_REGION;
  require(discards || (flags & ~(CL_MAP_READ | CL_MAP_WRITE)) == 0, CL_INVALID_VALUE);
  require(((flags & CL_MAP_READ) == 0 || (buffer->flags & kHostMayNotRead) == 0) &&
              ((flags & ~CL_MAP_READ) == 0 || (buffer->flags & kHostMayNotWrite) == 0),
          CL_INVALID_OPERATION);
  const auto work = [=](_cl_event& /*command*/) {
    if (discards) return;
    the_array().count_transfer(0, copy_rows(mapped_bytes(*buffer), rows, buffer->bytes, rows));
  };
  order.submit(CL_COMMAND_MAP_BUFFER, work, blocks != CL_FALSE);
  return buffer->mappings.emplace(mapped_bytes(*buffer) + offset, _cl_mem::Mapped{size, flags})
      ->first;
}

void unmap_buffer(cl_command_queue queue, cl_mem handle, void* place, cl_uint count,
                  const cl_event* awaited, cl_event* event) {
  const Order order(queue, count, awaited, event);
  const Ref<_cl_mem> buffer = order.buffer(handle);
  const auto mapping = buffer->mappings.extract(place);
  require(!mapping.empty(), CL_INVALID_VALUE);
  const Rows rows(static_cast<uint8_t*>(place) - mapped_bytes(*buffer), mapping.mapped().size);
  const bool was_written = mapping.mapped().flags != CL_MAP_READ;
  order.submit(CL_COMMAND_UNMAP_MEM_OBJECT, [=](_cl_event&) {
    if (!was_written) return;
    the_array().count_transfer(copy_rows(buffer->bytes, rows, mapped_bytes(*buffer), rows), 0);
  });
}

// Buffers never leave the device.
void migrate(cl_command_queue queue, cl_uint buffer_count, const cl_mem* buffers,
             cl_mem_migration_flags flags, cl_uint count, const cl_event* awaited,
             cl_event* event) {
  const Order order(queue, count, awaited, event);
  require(
      buffer_count != 0 && buffers != nullptr &&
          (flags & ~(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)) == 0,
      CL_INVALID_VALUE);
  for (cl_mem buffer : std::span(buffers, buffer_count)) order.buffer(buffer);
  order.submit(CL_COMMAND_MIGRATE_MEM_OBJECTS, nullptr);
}

}  // namespace

void add_transfer_calls(cl_icd_dispatch& table) {
  table.clEnqueueReadBuffer = entry<exchange_bytes<CL_COMMAND_READ_BUFFER, void>>;
  table.clEnqueueWriteBuffer = entry<exchange_bytes<CL_COMMAND_WRITE_BUFFER, const void>>;
  table.clEnqueueReadBufferRect = entry<exchange_rows<CL_COMMAND_READ_BUFFER_RECT, void>>;
  table.clEnqueueWriteBufferRect = entry<exchange_rows<CL_COMMAND_WRITE_BUFFER_RECT, const void>>;
  table.clEnqueueCopyBuffer = entry<copy_buffer>;
  table.clEnqueueCopyBufferRect = entry<copy_rectangle>;
  table.clEnqueueFillBuffer = entry<fill_buffer>;
  table.clEnqueueMapBuffer = entry<map_buffer>;
  table.clEnqueueUnmapMemObject = entry<unmap_buffer>;
  table.clEnqueueMigrateMemObjects = entry<migrate>;
}

}  // namespace paag::opencl
