//===- VulkanDraw.cpp - A render pass with one draw -----------------------===//

#include "Vulkan.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace f16::test {
namespace {

class Drawer {
public:
  Drawer(const Recording &To, const Draw &How) : To(To), How(How) {}
  void beginPass();
  void bindPipeline(ArrayRef<VkPipelineShaderStageCreateInfo> Stages,
                    VkPipelineLayout Layout);

private:
  void attach(const Bound &B);
  VkPrimitiveTopology getTopology() const;
  VkPipelineColorBlendAttachmentState getBlending() const;

  const Recording &To;
  const Draw &How;
  std::vector<VkAttachmentDescription> Attachments;
  std::vector<VkImageView> Views;
  /// By register.
  std::vector<VkAttachmentReference> Targets, Inputs, Depth;
  /// Without an attachment, one pixel is drawn.
  VkRect2D Area{{}, {1, 1}};
  uint32_t Layers = 1;
  VkRenderPass Pass{};
};

} // namespace

void Drawer::attach(const Bound &B) {
  const Resource &R = B.Source;
  auto &List = R.Class == 'o' ? Targets : R.Class == 'i' ? Inputs : Depth;
  List.resize(std::max<size_t>(List.size(), R.Register + 1),
              {VK_ATTACHMENT_UNUSED});
  List[R.Register] = {uint32_t(Views.size()), VK_IMAGE_LAYOUT_GENERAL};
  Views.push_back(B.View.imageView);
  // Zero asks to load and to store.
  Attachments.push_back({.format = getFormat(R.Type),
                         .samples = VK_SAMPLE_COUNT_1_BIT,
                         .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                         .finalLayout = VK_IMAGE_LAYOUT_GENERAL});
  Area.extent = {R.Size[0], R.Size[1]};
  Layers = R.Layers;
}

void Drawer::beginPass() {
  for (const Bound &B : To.Resources)
    if (B.Source.isAttachment())
      attach(B);
  if (How.Samples > 1 && !Views.empty())
    fail("a draw with several samples has no attachments");
  VkSubpassDescription Subpass{
      .pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
      .inputAttachmentCount = uint32_t(Inputs.size()),
      .pInputAttachments = Inputs.data(),
      .colorAttachmentCount = uint32_t(Targets.size()),
      .pColorAttachments = Targets.data(),
      .pDepthStencilAttachment = Depth.empty() ? nullptr : Depth.data()};
  uint32_t ViewMask = (1U << How.Views) - 1;
  VkRenderPassMultiviewCreateInfo Multiview{
      TYPE(RENDER_PASS_MULTIVIEW_CREATE_INFO), .subpassCount = 1,
      .pViewMasks = &ViewMask};
  Pass = To.create(vkCreateRenderPass,
                   {TYPE(RENDER_PASS_CREATE_INFO), .pNext = &Multiview,
                    .attachmentCount = uint32_t(Attachments.size()),
                    .pAttachments = Attachments.data(), .subpassCount = 1,
                    .pSubpasses = &Subpass});
  VkRenderPassBeginInfo Begin{
      TYPE(RENDER_PASS_BEGIN_INFO), .renderPass = Pass,
      .framebuffer =
          To.create(vkCreateFramebuffer,
                    {TYPE(FRAMEBUFFER_CREATE_INFO), .renderPass = Pass,
                     .attachmentCount = uint32_t(Views.size()),
                     .pAttachments = Views.data(), .width = Area.extent.width,
                     .height = Area.extent.height, .layers = Layers}),
      .renderArea = Area};
  vkCmdBeginRenderPass(To.Commands, &Begin, VK_SUBPASS_CONTENTS_INLINE);
}

VkPrimitiveTopology Drawer::getTopology() const {
  if (How.Patch)
    return VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
  switch (How.Corners) {
  case 1:
    return VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
  case 2:
    return VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
  case 3:
    return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  case 4:
    return VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY;
  case 6:
    return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY;
  default:
    fail("no primitive has " + Twine(How.Corners) + " corners");
  }
}

VkPipelineColorBlendAttachmentState Drawer::getBlending() const {
  return {.blendEnable = How.Sources == 2,
          .srcColorBlendFactor = VK_BLEND_FACTOR_SRC1_COLOR,
          .srcAlphaBlendFactor = VK_BLEND_FACTOR_SRC1_ALPHA,
          .colorWriteMask = 0xf};
}

void Drawer::bindPipeline(ArrayRef<VkPipelineShaderStageCreateInfo> Stages,
                          VkPipelineLayout Layout) {
  std::vector<VkVertexInputBindingDescription> Buffers;
  std::vector<VkVertexInputAttributeDescription> Attributes;
  for (const Bound &B : To.Resources) {
    const Resource &R = B.Source;
    if (R.Class != 'v')
      continue;
    Buffers.push_back({R.Register, R.Type.texelBytes()});
    Attributes.push_back({R.Register, R.Register, getFormat(R.Type)});
    vkCmdBindVertexBuffers(To.Commands, R.Register, 1, &B.Buffer.buffer,
                           &B.Buffer.offset);
  }
  VkPipelineVertexInputStateCreateInfo Input{
      TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
      .vertexBindingDescriptionCount = uint32_t(Buffers.size()),
      .pVertexBindingDescriptions = Buffers.data(),
      .vertexAttributeDescriptionCount = uint32_t(Attributes.size()),
      .pVertexAttributeDescriptions = Attributes.data()};
  VkPipelineInputAssemblyStateCreateInfo Assembly{
      TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
      .topology = getTopology()};
  VkPipelineTessellationStateCreateInfo Tessellation{
      TYPE(PIPELINE_TESSELLATION_STATE_CREATE_INFO),
      .patchControlPoints = How.Patch};

  float Width = float(Area.extent.width) / float(How.Viewports);
  std::vector<VkViewport> Viewports;
  for (unsigned I : seq(How.Viewports))
    Viewports.push_back(
        {Width * float(I), 0, Width, float(Area.extent.height), 0, 1});
  std::vector<VkRect2D> Scissors(How.Viewports, Area);
  VkPipelineViewportStateCreateInfo View{
      TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO), .viewportCount = How.Viewports,
      .pViewports = Viewports.data(), .scissorCount = How.Viewports,
      .pScissors = Scissors.data()};
  VkPipelineRasterizationStateCreateInfo Raster{
      TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
      .frontFace = VK_FRONT_FACE_CLOCKWISE, .lineWidth = 1};
  VkPipelineMultisampleStateCreateInfo Samples{
      TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
      .rasterizationSamples = VkSampleCountFlagBits(How.Samples)};

  VkStencilOpState Replace{.passOp = VK_STENCIL_OP_REPLACE,
                           .compareOp = VK_COMPARE_OP_ALWAYS,
                           .writeMask = 0xff};
  VkPipelineDepthStencilStateCreateInfo Tests{
      TYPE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO),
      .depthTestEnable = true,
      .depthWriteEnable = true,
      .depthCompareOp = VK_COMPARE_OP_LESS,
      .stencilTestEnable = true,
      .front = Replace,
      .back = Replace};
  std::vector Blends(Targets.size(), getBlending());
  VkPipelineColorBlendStateCreateInfo Blend{
      TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
      .attachmentCount = uint32_t(Blends.size()),
      .pAttachments = Blends.data()};

  VkGraphicsPipelineCreateInfo Info{TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
                                    .stageCount = uint32_t(Stages.size()),
                                    .pStages = Stages.data(),
                                    .pVertexInputState = &Input,
                                    .pInputAssemblyState = &Assembly,
                                    .pTessellationState = &Tessellation,
                                    .pViewportState = &View,
                                    .pRasterizationState = &Raster,
                                    .pMultisampleState = &Samples,
                                    .pDepthStencilState = &Tests,
                                    .pColorBlendState = &Blend,
                                    .layout = Layout,
                                    .renderPass = Pass};
  VkPipeline Pipeline{};
  check(vkCreateGraphicsPipelines(To.Device, {}, 1, &Info, nullptr, &Pipeline));
  vkCmdBindPipeline(To.Commands, VK_PIPELINE_BIND_POINT_GRAPHICS, Pipeline);
}

void recordDraw(const Recording &To, const Draw &How,
                ArrayRef<VkPipelineShaderStageCreateInfo> Stages,
                VkPipelineLayout Layout) {
  Drawer Pass(To, How);
  Pass.beginPass();
  Pass.bindPipeline(Stages, Layout);
  vkCmdDraw(To.Commands, How.Vertices, How.Instances, How.FirstVertex,
            How.FirstInstance);
  vkCmdEndRenderPass(To.Commands);
}

} // namespace f16::test
