// What kernels compute. CTest runs these on several machines.

#include <cmath>
#include <random>

#include "tests/opencl/harness.h"

namespace paag::opencl_test {
namespace {

using Kernels = OpenclTest;

// One kernel for each way of cutting the work.
TEST_F(Kernels, EachItemOfAnyRangeRunsOnceWithItsIds) {
  const std::string start = R"(
      #define AT(d) (get_global_id(d) - get_global_offset(d))
      #define FITS(d) (AT(d) == get_group_id(d) * get_local_size(d) + get_local_id(d) && \
          get_local_id(d) < get_local_size(d) && get_group_id(d) < get_num_groups(d))
      kernel void k(global uint* out) {
        out += (AT(2) * get_global_size(1) + AT(1)) * get_global_size(0) + AT(0);
        uint mark = get_work_dim() + 4 * (get_global_id(0) + get_global_id(1) + get_global_id(2));)";
  const std::string check = "if (!FITS(0) || !FITS(1) || !FITS(2) || !FITS(3)) mark = 0;";
  std::mt19937 random(1);
  for (const std::string& middle : {std::string(), check, "barrier(0);" + check}) {
    cl_kernel kernel = build(start + middle + "atomic_add(out, mark); }");
    for (int round = 0; round < 24; ++round) {
      const cl_uint dimensions = 1 + round % 3;
      Sizes global(3, 1), local(3, 1), offset(3, 0);
      for (cl_uint d = 0; d < dimensions; ++d) {
        local[d] = 1 + random() % std::array{256, 16, 6}[dimensions - 1];
        global[d] = local[d] * (1 + random() % std::array{150, 14, 5}[dimensions - 1]);
        offset[d] = random() % 100;
      }
      const Words expected = words_of(global[0] * global[1] * global[2], [&](cl_uint i) {
        return dimensions + 4 * (i % global[0] + i / global[0] % global[1] +
                                 i / global[0] / global[1] + offset[0] + offset[1] + offset[2]);
      });
      global.resize(dimensions);
      cl_mem out = zeros(expected.size());
      set_arguments(kernel, out);
      ASSERT_EQ(try_launch(kernel, global, round % 4 == 0 ? Sizes() : local, offset), CL_SUCCESS);
      ASSERT_EQ(download(out), expected) << middle << " round " << round;
      clReleaseMemObject(out);
    }
  }
}

// In SIMD, lanes take such items in turn.
TEST_F(Kernels, ItemsWalkAlongRows) {
  for (const char* options :
       {"-DROW=get_global_id(0)", "-DROW=get_group_id(0)*7+get_local_id(0)"}) {
    cl_kernel kernel = build(program_of(R"(
        kernel void k(global const uint* a, global uint* sums, uint n) {
          uint row = ROW;
          for (uint i = 0; i < n; i++) sums[row] += a[row * n + i];
        })"),
                             options);
    for (const size_t rows : {7, 7 * 61}) {
      cl_mem sums = zeros(rows + 8);
      run(kernel, {rows}, {7}, upload(counting(rows * 20)), sums, 20);
      EXPECT_EQ(download(sums),
                words_of(rows + 8, [&](cl_uint i) { return i < rows ? 400 * i + 190 : 0; }));
    }
  }
}

TEST_F(Kernels, TiledMatrixProduct) {
  constexpr cl_uint kSide = 48;
  cl_mem a = upload(counting(kSide * kSide));
  cl_mem c = zeros(kSide * kSide);
  run(build(R"(
      void fill(local uint* tile, uint value) {
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[get_local_id(1) * 16 + get_local_id(0)] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
      }
      kernel void k(global const uint* restrict a, global uint* c, local uint* restrict right) {
        local uint left[16][16];
        int n = get_global_size(0), x = get_local_id(0), y = get_local_id(1);
        uint sum = 0;
        for (int t = 0; t < n; t += 16) {
          fill(&left[0][0], a[get_global_id(1) * n + t + x]);
          fill(right, a[(t + y) * n + get_global_id(0)]);
          for (int i = 0; i < 16; i++) sum += left[y][i] * right[i * 16 + x];
        }
        c[get_global_id(1) * n + get_global_id(0)] = sum;
      })"),
      {kSide, kSide}, {16, 16}, a, c, LocalBytes{1024});
  EXPECT_EQ(download(c), words_of(kSide * kSide, [](cl_uint i) {
              cl_uint sum = 0;
              for (cl_uint k = 0; k < kSide; ++k)
                sum += (i - i % kSide + k) * (k * kSide + i % kSide);
              return sum;
            }));
}

TEST_F(Kernels, LocalAndPrivateMemoryMayOutgrowTheScratchpad) {
  cl_mem out = zeros(512);
  run(build(R"(
      kernel void k(global uint* out, local uint* shared) {
        uint own[40], me = get_local_id(0);
        for (uint i = 0; i < 40; i++) own[(i + me) % 40] = i * get_global_id(0);
        for (uint i = 0; i < 32; i++) shared[me * 32 + i] = get_global_id(0) + i;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = own[(me + 7) % 40] + shared[(255 - me) * 32 + 31];
      })"),
      {512}, {256}, out, LocalBytes{32768});
  EXPECT_EQ(download(out), words_of(512, [](cl_uint i) { return 7 * i + (i ^ 255) + 31; }));
}

TEST_F(Kernels, AtomicsCountAHistogram) {
  cl_mem bins = zeros(7);
  run(build(R"(
      kernel void k(global uint* bins) {
        local uint own[7];
        if (get_local_id(0) < 7) own[get_local_id(0)] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_inc(&own[get_global_id(0) % 7]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) >= 7) return;
        volatile global uint* bin = bins + get_local_id(0);
        uint old;
        do old = *bin; while (atomic_cmpxchg(bin, old, old + own[get_local_id(0)]) != old);
      })"),
      {7 * 300}, {50}, bins);
  EXPECT_EQ(download(bins), Words(7, 300));
}

TEST_F(Kernels, AFenceHandsResultsToTheLastGroup) {
  cl_mem out = zeros(42);
  run(build(R"(
      kernel void k(global uint* out) {
        uint sum = out[2 + get_global_id(0)];  // brings the line into the cache
        out[2 + get_global_id(0)] = get_global_id(0);
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        if (atomic_inc(out) != 39) return;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        for (int i = 0; i < 40; i++) sum += out[2 + i];
        out[1] = sum;
      })"),
      {40}, {1}, out);
  EXPECT_EQ(download(out)[1], 39 * 40 / 2);
}

TEST_F(Kernels, AsynchronousCopiesGatherAndScatter) {
  cl_kernel kernel = build(R"(
      kernel void k(global const uint* in, global uint* out, local uint* tile) {
        uint first = get_group_id(0) * 64, me = get_local_id(0);
        event_t copies[2] = {async_work_group_copy(tile, in + first, 16, 0),
                             async_work_group_strided_copy(tile + 32, in + first, 32, 2, 0)};
        async_work_group_copy(tile + 16, in + first + 16, 16, copies[0]);
        wait_group_events(2, copies);
        tile[me] += 1000 * tile[32 + me];
        barrier(CLK_LOCAL_MEM_FENCE);
        uint stale = out[first + 2 * me];
        barrier(CLK_GLOBAL_MEM_FENCE);
        event_t back = async_work_group_strided_copy(out + first, tile, 32, 2, 0);
        wait_group_events(1, &back);
        out[first + 2 * me + 1] = stale + out[first + 2 * me] + 1;
      })");
  for (const size_t local_bytes : {256, 30000}) {
    cl_mem out = zeros(64 * 20);
    run(kernel, {32 * 20}, {32}, upload(counting(64 * 20)), out, LocalBytes{local_bytes});
    EXPECT_EQ(download(out), words_of(64 * 20, [](cl_uint i) {
                return (i & ~63U) + i % 64 / 2 + 1000 * (i & ~1U) + i % 2;
              }));
  }
}

TEST_F(Kernels, ArgumentsOfEveryKindArrive) {
  struct Record {
    cl_char tag;
    cl_int4 numbers;
  };
  cl_mem out = zeros(3);
  run(build(R"(
      typedef struct { char tag; int4 numbers; } Record;
      constant uint table[] = {100, 200, 300};
      kernel void k(char small, Record record, long wide, float3 real, constant uint* known,
                    global uint* none, global uint* out) {
        record.tag += get_global_id(0);  // each item has its own
        out[get_global_id(0)] = small + record.tag + record.numbers.w + (wide >> 32) + (int)real.z +
                                known[2] + (none == 0) + table[get_global_id(0)];
      })"),
      {3}, {3}, cl_char{-1}, Record{10, {{0, 0, 0, 20}}}, cl_long{30} << 32, cl_float3{{0, 0, 40}},
      upload(counting(3)), cl_mem{}, out);
  EXPECT_EQ(download(out), (Words{202, 303, 404}));
}

TEST_F(Kernels, BuiltInFunctionsAgreeWithTheHost) {
  cl_mem out = zeros(64 * 4);
  run(build(R"(
      kernel void k(global float4* out) {
        float x = 0.37f * (get_global_id(0) + 1);
        float2 waves = native_sin((float2)(x, 2 * x));
        uchar4 bytes = add_sat((uchar4)(get_global_id(0) * 4), (uchar4)(100));
        out[get_global_id(0)] = (float4)(waves.y, pow((float8)(x), (float8)(1.5f)).s7,
                                         rsqrt(x), mad_hi(1u << 31, 4u, (uint)bytes.z));
      })"),
      {64}, {}, out);
  const std::vector<float> got = download<float>(out);
  for (int i = 0; i < 64; ++i) {
    const double x = 0.37F * static_cast<float>(i + 1);
    EXPECT_NEAR(got[4 * i], std::sin(2 * x), 1e-6);
    EXPECT_NEAR(got[4 * i + 1] / std::pow(x, 1.5), 1, 2e-6);
    EXPECT_FLOAT_EQ(got[4 * i + 2], 1 / std::sqrt(x));
    EXPECT_EQ(got[4 * i + 3], 2 + std::min(4 * i + 100, 255));
  }
}

TEST_F(Kernels, HalvesRoundToEven) {
  const std::vector<float> numbers{1,        -2.5F,    65504, 65520,    1 + 0x1p-11F, 1 + 0x3p-11F,
                                   0x1p-24F, 0x1p-25F, -0.0F, INFINITY, 0x3p-25F,     0x1p-14F};
  cl_mem halves = zeros(numbers.size() / 2);
  cl_mem floats = upload(numbers);
  run(build(R"(
      kernel void k(global float* floats, global half* halves) {
        size_t pair = get_group_id(0);
        if (get_local_id(0) == 0) vstore_half2(vload2(pair, floats), pair, halves);
        barrier(CLK_GLOBAL_MEM_FENCE);
        floats[get_global_id(0)] = vload_half(get_global_id(0), halves);
      })"),
      {numbers.size()}, {2}, floats, halves);
  EXPECT_THAT(download<cl_ushort>(halves),
              testing::ElementsAre(0x3c00, 0xc100, 0x7bff, 0x7c00, 0x3c00, 0x3c02, 1, 0, 0x8000,
                                   0x7c00, 2, 0x400));
  EXPECT_THAT(download<float>(floats),
              testing::ElementsAre(1, -2.5F, 65504, INFINITY, 1, 1 + 0x1p-9F, 0x1p-24F, 0, 0,
                                   INFINITY, 0x1p-23F, 0x1p-14F));
}

TEST_F(Kernels, PrintfFormatsScalarsAndVectors) {
  cl_kernel kernel = build(R"(
      kernel void k(long wide) {
        printf("%d%% %5.2f %s %c %ld [%v3hhd] [%#v2hx] [%.1v2hlf] %u\n", -7, 3.14159f, "text", 'x',
               wide, (char3)(-1, 2, 3), (ushort2)(255, 16), (float2)(0.5f, -2), 1u << 31);
      })");
  testing::internal::CaptureStdout();
  run(kernel, {2}, {1}, -(cl_long{1} << 40));
  const std::string line =
      "-7%  3.14 text x -1099511627776 [-1,2,3] [0xff,0x10] [0.5,-2.0] 2147483648\n";
  EXPECT_EQ(testing::internal::GetCapturedStdout(), line + line);
}

TEST_F(Kernels, ManyProgramsLiveSideBySide) {
  std::vector<cl_kernel> kernels;
  for (const char* options : {"-DSTEP=*3", "-D STEP=+1", "-DSTEP=^5"}) {
    kernels.push_back(build(program_of("kernel void k(global uint* x) {"
                                       "  x += get_global_id(0); *x = *x STEP; }"),
                            options));
  }
  Words expected = counting(6000);
  cl_mem numbers = upload(expected);
  for (int round = 0; round < 4; ++round) {  // until their loops are translated
    for (cl_kernel kernel : kernels) run(kernel, {expected.size()}, {}, numbers);
    for (cl_uint& number : expected) number = (number * 3 + 1) ^ 5;
  }
  EXPECT_EQ(download(numbers), expected);
}

}  // namespace
}  // namespace paag::opencl_test
