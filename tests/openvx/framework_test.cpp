// Refusals, objects, user kernels and measurement.
#include <malloc.h>

#include <numeric>

#include "tests/openvx/application.h"

namespace paag {
namespace {

class Framework : public Application {
 protected:
  void expect_refusal(vx_node node, vx_status status, const std::string& message) {
    vxSetReferenceName(ref(node), "culprit");
    EXPECT_EQ(vxVerifyGraph(graph), status);
    EXPECT_FALSE(vxIsGraphVerified(graph));
    EXPECT_NE(log.find(message), log.npos) << log;
    vx_status of_node = VX_SUCCESS;
    vxQueryNode(node, VX_NODE_STATUS, &of_node, sizeof of_node);
    EXPECT_EQ(of_node, status);
  }

  vx_node user_node(vx_kernel kernel, std::initializer_list<vx_reference> parameters) const {
    vx_uint32 index = 0;
    for (vx_reference parameter : parameters) {
      vx_enum type = 0;
      vxQueryReference(parameter, VX_REFERENCE_TYPE, &type, sizeof type);
      const bool last = index + 1 == parameters.size();
      vxAddParameterToKernel(kernel, index++, last ? VX_OUTPUT : VX_INPUT, type,
                             VX_PARAMETER_STATE_REQUIRED);
    }
    vxFinalizeKernel(kernel);
    vx_node node = vxCreateGenericNode(graph, kernel);
    index = 0;
    for (vx_reference parameter : parameters) vxSetParameterByIndex(node, index++, parameter);
    return node;
  }

  static vx_status like_the_first(vx_node, const vx_reference* parameters, vx_uint32 count,
                                  vx_meta_format* metas) {
    return vxSetMetaFormatFromReference(metas[count - 1], parameters[0]);
  }

  static Pixels inverted(Pixels pixels) {
    for (uint8_t& value : pixels.values) value = ~value;
    return pixels;
  }

  static vx_perf_t perf_of(vx_node node) {
    vx_perf_t perf{};
    vxQueryNode(node, VX_NODE_PERFORMANCE, &perf, sizeof perf);
    return perf;
  }
};

TEST_F(Framework, RefusesAWrongFormat) {
  vxNotNode(graph, image(), image());
  expect_refusal(
      vxBox3x3Node(graph, image(40, 30, VX_DF_IMAGE_S16), image()), VX_ERROR_INVALID_FORMAT,
      "vxVerifyGraph: node 1 'culprit' (box_3x3): parameter 0 has the format S16, but needs U8");
}

TEST_F(Framework, RefusesAWrongSize) {
  expect_refusal(vxNotNode(graph, image(), image(41, 30)), VX_ERROR_INVALID_DIMENSION,
                 "node 0 'culprit' (not): parameter 1 has the width 41, but needs 40");
}

TEST_F(Framework, RefusesAMissingParameter) {
  expect_refusal(vxCreateGenericNode(graph, vxGetKernelByEnum(context, VX_KERNEL_NOT)),
                 VX_ERROR_NOT_SUFFICIENT, "'culprit' (not): parameter 0 is required");
}

TEST_F(Framework, RefusesACycle) {
  vx_image a = image();
  vx_image b = image();
  vx_node first = vxNotNode(graph, a, b);
  vxNotNode(graph, b, a);
  expect_refusal(first, VX_ERROR_INVALID_GRAPH, "'culprit' (not): it depends on its own output");
}

TEST_F(Framework, RefusesTwoWritersOnlyOfTheSamePixels) {
  vx_image whole = image(80, 30);
  const auto write_from = [&](uint32_t x) {
    const vx_rectangle_t area{x, 0, x + 40, 30};
    return vxNotNode(graph, image(), vxCreateImageFromROI(whole, &area));
  };
  write_from(0);
  write_from(40);
  EXPECT_EQ(vxVerifyGraph(graph), VX_SUCCESS) << log;
  expect_refusal(write_from(39), VX_ERROR_MULTIPLE_WRITERS,
                 "node 2 'culprit' (not): it writes an object that node 0 (not) writes too");
}

TEST_F(Framework, RefusesAVirtualImageOfAnotherGraph) {
  vx_image foreign = vxCreateVirtualImage(vxCreateGraph(context), 0, 0, VX_DF_IMAGE_U8);
  expect_refusal(vxNotNode(graph, image(), foreign), VX_ERROR_INVALID_SCOPE,
                 "'culprit' (not): parameter 1");
}

TEST_F(Framework, RefusesAVirtualImageThatNobodyWrites) {
  expect_refusal(vxNotNode(graph, virtual_image(), image()), VX_ERROR_INVALID_GRAPH,
                 "'culprit' (not): parameter 0 is virtual");
}

TEST_F(Framework, RefusesBadArguments) {
  const auto status = [](auto handle) { return vxGetStatus(ref(handle)); };
  EXPECT_EQ(status(image(0, 4)), VX_ERROR_INVALID_DIMENSION);
  EXPECT_EQ(status(image(5, 4, VX_DF_IMAGE_NV12)), VX_ERROR_INVALID_DIMENSION);
  EXPECT_EQ(status(image(4, 4, 1234)), VX_ERROR_INVALID_FORMAT);
  EXPECT_EQ(status(image(100000, 100000)), VX_ERROR_NO_MEMORY);
  EXPECT_EQ(status(vxCreateArray(context, VX_TYPE_KEYPOINT, SIZE_MAX)), VX_ERROR_NO_MEMORY);
  EXPECT_EQ(status(vxCreateConvolution(context, 4, 3)), VX_ERROR_INVALID_DIMENSION);
  const vx_rectangle_t too_wide{0, 0, 41, 30};
  EXPECT_EQ(status(vxCreateImageFromROI(image(), &too_wide)), VX_ERROR_INVALID_PARAMETERS);

  const vx_pixel_value_t grey{};
  EXPECT_EQ(vxSetImagePixelValues(virtual_image(), &grey), VX_ERROR_OPTIMIZED_AWAY);
  vx_image released = image();
  vx_image stale = released;
  EXPECT_EQ(vxReleaseImage(&released), VX_SUCCESS);
  EXPECT_EQ(vxReleaseImage(&stale), VX_ERROR_INVALID_REFERENCE);
  EXPECT_EQ(vxProcessGraph(reinterpret_cast<vx_graph>(image())), VX_ERROR_INVALID_REFERENCE);

  vx_node node = vxNotNode(graph, image(), image());
  EXPECT_EQ(vxSetParameterByIndex(node, 0, ref(vxCreateLUT(context, VX_TYPE_UINT8, 256))),
            VX_ERROR_INVALID_TYPE);
  EXPECT_NE(log.find("node 0 (not): parameter 0: expected: image; given: LUT"), log.npos) << log;
}

TEST_F(Framework, WorksInTheApplicationsMemory) {
  constexpr int kWidth = 13, kHeight = 5, kStride = 17;
  std::vector<uint8_t> memory[3];
  for (auto& bytes : memory) bytes.assign(kStride * kHeight, 9);
  std::iota(memory[2].begin(), memory[2].end(), 0);
  const vx_imagepatch_addressing_t layout{kWidth, kHeight, 1, kStride, 0, 0, 0, 0, 0};
  void* planes[] = {memory[0].data(), memory[1].data(), memory[2].data()};
  vx_image source =
      vxCreateImageFromHandle(context, VX_DF_IMAGE_U8, &layout, &planes[0], VX_MEMORY_TYPE_HOST);
  vxNotNode(
      graph, source,
      vxCreateImageFromHandle(context, VX_DF_IMAGE_U8, &layout, &planes[1], VX_MEMORY_TYPE_HOST));
  ASSERT_EQ(vxProcessGraph(graph), VX_SUCCESS) << log;
  EXPECT_EQ(memory[1][0], 246);
  vxSwapImageHandle(source, &planes[2], nullptr, 1);
  ASSERT_EQ(vxProcessGraph(graph), VX_SUCCESS) << log;
  for (int i = 0; i < kStride * kHeight; ++i)
    EXPECT_EQ(memory[1][i], i % kStride < kWidth ? 255 - i : 9) << i;
}

TEST_F(Framework, ADelayGivesTheFrameBefore) {
  vx_image source = image();
  vx_image result = image();
  vx_delay delay = vxCreateDelay(context, ref(source), 2);
  vxNotNode(graph, source, reinterpret_cast<vx_image>(vxGetReferenceFromDelay(delay, 0)));
  vxNotNode(graph, reinterpret_cast<vx_image>(vxGetReferenceFromDelay(delay, -1)), result);
  vxRegisterAutoAging(graph, delay);
  Pixels before = inverted(read(source));
  for (int frame = 0; frame < 3; ++frame) {
    const Pixels now = scramble(source);
    ASSERT_EQ(vxProcessGraph(graph), VX_SUCCESS) << log;
    EXPECT_EQ(read(result).values, std::exchange(before, now).values);
  }
}

TEST_F(Framework, AScalarFromOneNodeSteersTheNext) {
  vx_image weight = image();
  vx_image result = image();
  vx_image a = image();
  vx_image b = image();
  vx_scalar mean = vxCreateVirtualScalar(graph, VX_TYPE_FLOAT32);
  vxWeightedAverageNode(graph, a, mean, b, result);
  vxMeanStdDevNode(graph, weight, mean, nullptr);
  const Pixels choices[] = {scramble(b), scramble(a)};
  for (const uint8_t level : {1, 0}) {
    const vx_pixel_value_t value{{level}};
    vxSetImagePixelValues(weight, &value);
    ASSERT_EQ(vxProcessGraph(graph), VX_SUCCESS) << log;
    EXPECT_EQ(read(result).values, choices[level].values);
  }
}

TEST_F(Framework, AHostKernelSeesVirtualImagesAndCostsNothing) {
  const auto invert = [](vx_node, const vx_reference* parameters, vx_uint32) -> vx_status {
    Pixels pixels = inverted(read(reinterpret_cast<vx_image>(parameters[0])));
    copy(reinterpret_cast<vx_image>(parameters[1]), pixels, VX_WRITE_ONLY);
    return VX_SUCCESS;
  };
  vx_image images[] = {image(), virtual_image(), virtual_image(), image()};
  vx_node charged = vxNotNode(graph, images[0], images[1]);
  vx_node node = user_node(
      vxAddUserKernel(context, "invert", 1000, invert, 2, like_the_first, nullptr, nullptr),
      {ref(images[1]), ref(images[2])});
  vxNotNode(graph, images[2], images[3]);
  const Pixels source = scramble(images[0]);
  ASSERT_EQ(vxProcessGraph(graph), VX_SUCCESS) << log;
  EXPECT_EQ(read(images[3]).values, inverted(source).values);
  EXPECT_GT(perf_of(charged).tmp, 0U);
  EXPECT_EQ(perf_of(node).num, 1U);
  EXPECT_EQ(perf_of(node).tmp, 0U);
  EXPECT_NE(placement().find("on the host, uncharged: node 1 (invert)"), std::string::npos);
}

TEST_F(Framework, ADeviceKernelIsFusedAndCharged) {
  vx_image images[] = {image(), virtual_image(), image()};
  const int32_t offset = 7;
  vxNotNode(graph, images[0], images[1]);
  vx_node node = user_node(
      vxAddDeviceKernelPAAG(context, "emboss", 1000, "emboss", 1, 7, 3, like_the_first),
      {ref(images[1]), ref(vxCreateScalar(context, VX_TYPE_INT32, &offset)), ref(images[2])});
  force("combined");
  const Pixels source = inverted(scramble(images[0]));
  ASSERT_EQ(vxProcessGraph(graph), VX_SUCCESS) << log;
  const Pixels result = read(images[2]);
  for (int y = 1; y < 29; ++y) {
    for (int x = 1; x < 39; ++x) {
      ASSERT_EQ(result.at(x, y),
                uint8_t(source.at(x + 1, y + 1) - source.at(x - 1, y - 1) + offset));
    }
  }
  EXPECT_NE(placement().find("planes on chip 1"), std::string::npos) << placement();
  EXPECT_GT(perf_of(node).tmp, 0U);
}

TEST_F(Framework, RefusesAnUnknownDeviceFunction) {
  expect_refusal(
      user_node(vxAddDeviceKernelPAAG(context, "mine", 1000, "absent", 0, 1, 2, like_the_first),
                {ref(image()), ref(image())}),
      VX_ERROR_INVALID_LINK, "'culprit' (mine): the program on the array has no function 'absent'");
}

TEST_F(Framework, FusedNodesShareTheFramesTime) {
  vx_image between = virtual_image();
  vx_node light = vxNotNode(graph, image(320, 240), between);
  vx_node heavy = vxMedian3x3Node(graph, between, image(320, 240));
  force("combined");
  for (int frame = 0; frame < 2; ++frame) ASSERT_EQ(vxProcessGraph(graph), VX_SUCCESS) << log;
  vx_perf_t whole{};
  vx_uint64 cycles = 0;
  vxQueryGraph(graph, VX_GRAPH_PERFORMANCE, &whole, sizeof whole);
  vxQueryGraph(graph, VX_GRAPH_CYCLES_PAAG, &cycles, sizeof cycles);
  EXPECT_EQ(whole.num, 2U);
  EXPECT_EQ(whole.tmp, cycles);  // at 1 GHz
  EXPECT_GT(perf_of(heavy).tmp, 2 * perf_of(light).tmp);
  EXPECT_GE(perf_of(light).beg, whole.beg);
  EXPECT_LE(perf_of(heavy).end, whole.end);
  EXPECT_GT(perf_of(light).tmp + perf_of(heavy).tmp, whole.tmp * 9 / 10);
}

// The array's heap is small here, so a leak there would end in VX_ERROR_NO_MEMORY.
TEST(Contexts, AThousandLeakNothing) {
  const auto live = [](int contexts) {
    for (int i = 0; i < contexts; ++i) {
      vx_context context = vxCreateContext();
      vx_graph graph = vxCreateGraph(context);
      vx_pyramid pyramid = vxCreatePyramid(context, 2, VX_SCALE_PYRAMID_HALF, 8, 2, VX_DF_IMAGE_U8);
      vxRegisterAutoAging(graph,
                          vxCreateDelay(context, reinterpret_cast<vx_reference>(pyramid), 2));
      vxCreateArray(context, VX_TYPE_UINT8, 1 << 16);
      vxCreateImage(context, 0, 0, VX_DF_IMAGE_U8);
      vx_image result = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
      vxAddParameterToGraph(
          graph, vxGetParameterByIndex(vxNotNode(graph, vxGetPyramidLevel(pyramid, 0), result), 0));
      EXPECT_EQ(vxProcessGraph(graph), VX_SUCCESS);
      EXPECT_EQ(vxReleaseContext(&context), VX_SUCCESS);
      EXPECT_EQ(vxGetStatus(reinterpret_cast<vx_reference>(result)), VX_ERROR_INVALID_REFERENCE);
    }
    return mallinfo2().uordblks + mallinfo2().hblkhd;
  };
  const size_t warm = live(200);
  EXPECT_LT(live(1000), warm + 16 * 1000);  // less than malloc's smallest block for each
}

}  // namespace
}  // namespace paag

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  return vxUseDeviceProgramPAAG(PAAG_DEVICE_PROGRAM) == VX_SUCCESS ? RUN_ALL_TESTS() : 1;
}
