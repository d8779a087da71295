// What the host records for the 3D pipeline, and what it gets back. Host and device include it.
//
// Rows count from the top of the frame. A colour word has red in its lowest byte; a depth word has
// the stencil value in its highest.
#pragma once

#include <stdint.h>

namespace paag::render {

// A pointer on the array, which the host sees as a number.
#ifdef __paag__
template <class T>
using Pointer = T*;
#else
template <class T>
using Pointer = uint32_t;
#endif

inline constexpr int kMostLights = 8;
inline constexpr int kMostClipPlanes = 6;
inline constexpr int kLargestSide = 4096;  // of a frame, a viewport and a texture
inline constexpr int kMostLevels = 13;
inline constexpr int kSubpixelBits = 8;
inline constexpr int kStencilShift = 24;
inline constexpr uint32_t kDepthMask = (1U << kStencilShift) - 1;
inline constexpr uint32_t kAlphaMask = 0xff000000;

struct Vec3 {
  float x, y, z;
};

struct Vec4 {
  float x, y, z, w;
};

struct Matrix {
  Vec4 rows[4];
};

// The pixels from (left, top) up to, but not including, (right, bottom).
struct alignas(4) Window {
  uint16_t left, top, right, bottom;
};

// Vertices

struct Material {
  Vec4 emission, ambient, diffuse, specular;
  float shininess;
};

struct Surface {
  Material sides[2];  // front, back
};

// Bits for the parts of a Material that follow the vertex's colour; the back's lie 4 higher.
enum Tracked : uint32_t { kEmission = 1, kAmbient = 2, kDiffuse = 4, kSpecular = 8 };

struct Light {
  Vec3 position;  // in eye coordinates; a unit direction unless `local`
  uint32_t local;
  Vec3 ambient, diffuse, specular;
  Vec3 attenuation;
  Vec3 spot_direction;  // a unit vector
  float spot_cosine;    // negative for no spot
  float spot_exponent;
};

enum class Generation : uint8_t { None, ObjectLinear, EyeLinear, SphereMap };
enum class Fill : uint8_t { Point, Line, Solid, Culled };

struct GeometryState {
  Matrix object_to_clip, object_to_eye;
  Vec3 normal_to_eye[3];
  float x_scale, x_offset, y_scale, y_offset;  // to subpixels from the first pixel's centre
  float z_scale, z_offset;

  bool lit, normalised, local_viewer, two_sided;
  bool front_is_clockwise;
  Fill fill[2];  // front, back
  bool texture_transformed;
  Generation generation[4];
  uint32_t tracked, light_count, clip_plane_count;

  Vec3 scene_ambient;
  Light lights[kMostLights];
  Vec4 clip_planes[kMostClipPlanes];  // in object coordinates
  Vec4 generation_planes[4];
  Matrix texture_matrix;
};

// Fragments

enum class Wrap : uint8_t { Repeat, Clamp, ClampToEdge, Mirror };
enum class Mipmap : uint8_t { None, Nearest, Linear };
enum class Environment : uint8_t { Modulate, Replace, Decal, Blend };
enum class Fog : uint8_t { None, Linear, Exponential, Gaussian };
enum class StencilOperation : uint8_t { Keep, Zero, Replace, Increment, Decrement, Invert };
enum class Combination : uint8_t { Replace, Mix, Blend, BlendSaturated, Logic };

// The orders of a new value and an old one that pass a test.
enum Comparison : uint8_t { kLess = 1, kEqual = 2, kGreater = 4, kAlways = 7 };

struct Level {
  Pointer<const uint32_t> texels;  // colour words; a part that the format lacks is 255
  int32_t width, height;
};

struct Texture {
  Wrap wrap_s, wrap_t;
  bool magnify_linear, minify_linear;
  Mipmap mipmap;
  uint32_t last_level;
  uint32_t border;
  Level levels[kMostLevels];
};

// paag_permute(source, destination, selector) ^ inversion
struct BlendFactor {
  uint32_t selector, inversion;
};

struct alignas(32) FragmentState {
  Window scissor;  // within the frame
  float depth_scale;
  bool smooth;
  bool plain;       // there is neither texture nor fog
  bool colourless;  // no colour is tested or written
  bool opaque;      // a nearer fragment, or an equal one if depth_test says so, replaces the pixel
  bool offset[3];   // by Fill
  bool two_sided;
  uint8_t alpha_test, alpha_reference, depth_test, stencil_test;
  Pointer<const Texture> texture;

  float offset_factor, offset_units;  // the units in window depth
  float line_width, point_size;       // whole numbers

  Environment environment;
  Fog fog;
  Combination combination;
  uint8_t logic_table;      // bit 2 * !source + !destination gives the result
  uint32_t textured_bytes;  // of the colour, those that the environment changes
  uint32_t blended_bytes;   // those that Environment::Blend does not merely modulate
  uint32_t environment_colour;
  float fog_scale, fog_offset;
  uint32_t fog_colour;

  bool deep;  // depth or stencil is tested
  bool stencilled;
  uint8_t stencil_reference, stencil_mask;
  StencilOperation stencil_operations[3];  // stencil fails, depth fails, both pass
  uint32_t depth_write_mask, colour_write_mask;
  BlendFactor source_factor, destination_factor;
};

// Commands

// In the order of OpenGL's numbers.
enum class Topology : uint8_t {
  Points,
  Lines,
  LineLoop,
  LineStrip,
  Triangles,
  TriangleStrip,
  TriangleFan,
  Quads,
  QuadStrip,
  Polygon,
};

// A stride of 0 gives every vertex the same value.
struct Attribute {
  Pointer<const uint8_t> values;
  uint32_t stride;
};

inline constexpr uint32_t kShortVertexBytes = 32;
inline constexpr uint32_t kLongVertexBytes = 64;  // with texture coordinates, fog or two sides

struct Draw {
  // Numbers within the batch. A quadrilateral or polygon counts as its triangles.
  uint32_t first_vertex, first_primitive;
  Pointer<const GeometryState> geometry;
  Pointer<const FragmentState> fragment;
  Pointer<uint8_t> vertices;  // room for the transformed ones
  uint32_t vertex_bytes;
  Pointer<const uint32_t> indices;  // null for 0, 1, 2, ...
  uint32_t element_count;
  Topology topology;
  bool homogeneous;  // positions are Vec4, not Vec3
  Attribute positions;
  Attribute normals;      // Vec3
  Attribute colours;      // Vec4
  Attribute coordinates;  // Vec4, for the texture
  Attribute edge_flags;   // uint32_t
  Attribute surfaces;     // Surface
};

// The colour buffer, or that of depth and stencil.
struct Plane {
  Pointer<uint32_t> words;
  uint32_t drawn;                    // whether a draw of the batch reads or writes it
  uint32_t clear_mask, clear_value;  // within Batch::cleared, before the draws
};

// Primitives are binned in chunks, and a chunk's survivors in groups; kernels/render/bins.cpp
// tells how.
inline constexpr uint32_t kGroupPrimitives = 12;
inline constexpr uint32_t kGroupBytes = 256;
inline constexpr uint32_t kChunkGroups = 7;
inline constexpr uint32_t kChunkPrimitives = kChunkGroups * kGroupPrimitives;

struct Bins {
  uint32_t chunk_primitives, chunk_count;
  uint32_t flag_stride;           // a multiple of 32
  uint32_t summary_shift;         // flag_stride >> this is at most 32; 2 or more
  Pointer<uint8_t> flags;         // zero before and after the batch: a row for each tile
  Pointer<uint8_t> shared_flags;  // zero before: one row
  Pointer<uint32_t> summaries;    // zero before: a word for each tile, and one
  Pointer<uint32_t> weights;  // zero before: the groups that touch each tile; null to count none
  Pointer<uint8_t> groups;    // kChunkGroups for each chunk
  Pointer<Pointer<void>> extra_groups;  // a word for each chunk
};

// Memory for what clipping makes. Beyond its end the device uses the heap.
struct Pool {
  Pointer<uint8_t> bytes;
  uint32_t size, used;
  Pointer<void> borrowed;
  uint32_t exhausted;
};

// The least scratchpad that a worker needs beside its tile.
inline constexpr uint32_t kLeastPacketBytes = 1536;

struct Batch {
  Plane colour, depth;
  uint32_t width, height, stride;  // in words
  Window cleared;
  uint32_t tile_width_shift, tile_height_shift, tile_columns, tile_rows;
  Pointer<const Draw> draws;  // and one more, which holds only the totals
  uint32_t draw_count;
  uint32_t vertex_chunk;  // the vertices that a worker claims at once
  Bins bins;
  Pool pool;
};

// Jobs

enum Stage : uint8_t {
  kTransform,
  kLight,
  kAssemble,
  kBin,
  kGather,
  kSetUp,
  kRasterise,
  kShade,
  kMerge,
  kStageCount,
};

enum class Phase : uint8_t {
  Vertices,    // kTransform and kLight, over chunks of vertices
  Primitives,  // kAssemble and kBin, over chunks of primitives
  Tiles,       // kGather to kMerge, over tiles
  Stream,      // all but kBin and kGather, straight into the frame
};

// What one PE of a chain does.
struct Role {
  Stage first, last;
  uint8_t later_replicas;
};

inline constexpr uint32_t kLongestChain = 16;

// Every kSampleStride-th piece of a phase's work makes up its sample.
inline constexpr uint32_t kSampleStride = 16;
enum class Share : uint8_t { All, Sample, Rest };

struct Job {
  Pointer<Batch> batch;
  Phase phase;
  Share share;
  uint32_t scratchpad_share;  // the bytes of each worker
  uint32_t chain_length;      // 1: every worker runs all the phase's stages
  uint32_t chain_count;
  Role roles[kLongestChain];

  alignas(64) uint32_t claimed;  // zero before
  // Summed over the workers, without waiting for channels: the low word, then the high.
  alignas(64) uint32_t stage_cycles[kStageCount][2];
};

}  // namespace paag::render
