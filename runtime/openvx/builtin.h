// How a kernel that runs on the array is described to the framework.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "kernels/abi/openvx.h"
#include "runtime/openvx/data.h"

namespace paag::vx {

// The parameters of a node, or of one replica of it. Required ones are present and of their
// declared type of object. What does not hold throws Error, and the framework adds the node's name.
class Call {
 public:
  Call(std::vector<Data*> parameters, std::vector<Data*> input_images, const vx_border_t& border)
      : parameters_(std::move(parameters)),
        input_images_(std::move(input_images)),
        border_(border) {}

  bool has(size_t index) const { return parameters_[index] != nullptr; }
  Data& operator[](size_t index) const { return *parameters_[index]; }
  const vx_border_t& border() const { return border_; }

  // An image of one of these formats, else VX_ERROR_INVALID_FORMAT.
  const Data& image(size_t index, std::initializer_list<vx_df_image> formats) const;

  // The value of a scalar of this type, else VX_ERROR_INVALID_TYPE.
  template <class T>
  T scalar(size_t index, vx_enum type) const {
    check_scalar(index, type);
    return (*this)[index].read<T>();
  }
  void check_scalar(size_t index, vx_enum type) const;

  // For validators. An output must have this shape; what a virtual one left open is taken from it.
  // A `count` of 0 accepts any capacity of array. An absent optional output is skipped.
  void output(size_t index, const Shape& shape) const;

  // Also sets the valid region: that common to the inputs of its size, less `margin` on each side
  // under an undefined border. A validator may then assign Data::valid itself.
  void output_image(size_t index, uint32_t width, uint32_t height, vx_df_image format,
                    uint32_t margin = 0) const;

 private:
  std::vector<Data*> parameters_;
  std::vector<Data*> input_images_;
  vx_border_t border_;
};

// What lies beyond a plane's edges. Undefined is whatever is cheapest.
struct Border {
  vx_enum mode = VX_BORDER_UNDEFINED;
  uint32_t constant = 0;  // the bytes of a pixel

  Border() = default;
  Border(vx_enum mode, uint32_t constant = 0) : mode(mode), constant(constant) {}
  Border(const vx_border_t& border) : Border(border.mode, border.constant_value.U32) {}
};

// Pixel (x, y) of a step's domain stands for the block of scale_x by scale_y pixels, each 1 or 2,
// at (x * scale_x, y * scale_y) of the plane. An input's window adds its radii around that block.
struct RowInput {
  Plane plane;
  uint32_t radius_x = 0;
  uint32_t radius_y = 0;
  Border border{};
  uint32_t scale_x = 1;
  uint32_t scale_y = 1;
};

struct RowOutput {
  Plane plane;  // pixels beyond it are dropped
  uint32_t scale_x = 1;
  uint32_t scale_y = 1;
};

struct RowStep {
  std::string function;  // a symbol of the device program
  std::vector<RowInput> inputs{};
  std::vector<RowOutput> outputs{};
  std::string arguments{};  // see bytes_of
  double cost = 4;          // roughly the cycles for a pixel of the domain, for the mapper

  // The domain. By default it covers the first output, or else the first input.
  uint32_t width = 0;
  uint32_t height = 0;

  // A step with state sees each pixel exactly once. `finish` is a row function that is called once
  // on each worker after its last row, if it had any, with only `arguments` and `state`.
  uint32_t state_bytes = 0;
  std::string finish{};
};

struct WholeStep {
  std::string function;
  std::string arguments{};
  bool one_worker = false;  // else every PE, with one thread, in the run's mode
};

template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

// Collects the steps of one run. Each step sees all that earlier ones wrote.
class Steps {
 public:
  virtual ~Steps() = default;

  virtual void add(RowStep step) = 0;
  virtual void add(WholeStep step) = 0;

  // An image between steps, which stays on chip if only row steps' ports name it.
  virtual Plane temporary(uint32_t width, uint32_t height, uint32_t pixel_bytes) = 0;

  // Addresses on the array, to put in the arguments of the next step added. Ask again for each
  // step, since that is how the mapper learns what the step touches. `write` allows reading too.
  virtual paag_vx_plane read(const Plane& plane) = 0;
  virtual paag_vx_plane write(const Plane& plane) = 0;
  virtual uint32_t read(const Data& data) = 0;
  virtual uint32_t write(Data& data) = 0;

  // Memory for this run alone, 64-aligned: zeroed, or a table made from parameters. A row step that
  // writes to scratch memory must have state.
  virtual uint32_t scratch(size_t bytes) = 0;
  virtual uint32_t constant(std::string_view bytes) = 0;

  virtual uint32_t workers() const = 0;  // of a whole step
};

struct ParameterSpec {
  vx_enum direction;
  vx_enum type;  // VX_TYPE_REFERENCE for any
  vx_enum state = VX_PARAMETER_STATE_REQUIRED;
};

struct Builtin {
  vx_enum id;
  const char* name;
  std::vector<ParameterSpec> parameters;

  // At verification, in the graph's order, so inputs have their shapes.
  void (*validate)(const Call& call);

  // At verification and again for every run. Scalars, thresholds, matrices and convolutions have
  // their values for this run, even if an earlier node computes them; all else is for the array to
  // read.
  void (*lower)(const Call& call, Steps& steps);
};

std::span<const Builtin> builtins();

}  // namespace paag::vx
