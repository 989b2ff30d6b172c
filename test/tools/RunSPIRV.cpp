//===- RunSPIRV.cpp - Runs shaders on lavapipe ----------------------------===//
//
// Job.h has the command line.
//
//===----------------------------------------------------------------------===//

#include "Vulkan.h"
#include "llvm/ADT/STLExtras.h"
#include <cstring>
#include <map>

using namespace llvm;
using namespace f16::test;

void f16::test::check(VkResult Result) {
  if (Result != VK_SUCCESS)
    fail("Vulkan error " + Twine(Result));
}

VkFormat f16::test::getFormat(const Format &Type) {
  // The formats of one width differ by constant steps in lanes and encoding.
  unsigned Lanes = Type.Lanes - 1;
  if (Type.Holds == Format::Depth)
    return VK_FORMAT_D32_SFLOAT;
  if (Type.Holds == Format::Unsigned && Type.Bits == 8 && Type.Lanes == 1)
    return VK_FORMAT_S8_UINT;
  if (Type.Holds == Format::UNorm && Type.Bits == 8 && Type.Lanes == 4)
    return VK_FORMAT_R8G8B8A8_UNORM;
  if (Type.Holds != Format::UNorm && Type.Bits == 16)
    return VkFormat(VK_FORMAT_R16_UINT + Type.Holds + 7 * Lanes);
  if (Type.Holds != Format::UNorm && Type.Bits == 32)
    return VkFormat(VK_FORMAT_R32_UINT + Type.Holds + 3 * Lanes);
  fail("there is no format for this type");
}

static VkDescriptorType getDescriptorType(const Resource &R) {
  bool Writable = R.Class != 't';
  if (R.Class == 'i')
    return VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
  if (R.Combined)
    return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  switch (R.Shape) {
  case Kind::Buffer:
    return R.Class == 'b' ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                          : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  case Kind::Texels:
    return Writable ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                    : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
  case Kind::Sampler:
    return VK_DESCRIPTOR_TYPE_SAMPLER;
  default:
    return Writable ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                    : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  }
}

static VkImageUsageFlags getImageUsage(const Resource &R) {
  switch (R.Class) {
  case 'u':
    return VK_IMAGE_USAGE_STORAGE_BIT;
  case 'o':
    return VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  case 'i':
    return VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
  case 'd':
    return VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  default:
    return VK_IMAGE_USAGE_SAMPLED_BIT;
  }
}

/// The device that runs on the CPU: expected values hold for that one alone.
static VkPhysicalDevice findDevice() {
  VkApplicationInfo Application{TYPE(APPLICATION_INFO),
                                .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo Info{TYPE(INSTANCE_CREATE_INFO),
                            .pApplicationInfo = &Application};
  VkInstance Instance{};
  check(vkCreateInstance(&Info, nullptr, &Instance));
  std::array<VkPhysicalDevice, 16> Devices{};
  uint32_t Count = Devices.size();
  check(vkEnumeratePhysicalDevices(Instance, &Count, Devices.data()));
  for (VkPhysicalDevice Device : ArrayRef(Devices.data(), Count)) {
    VkPhysicalDeviceProperties Properties;
    vkGetPhysicalDeviceProperties(Device, &Properties);
    if (Properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
      return Device;
  }
  fail("lavapipe is not installed");
}

/// A device with one queue and every feature that it has.
static VkDevice createDevice() {
  VkPhysicalDevice Physical = findDevice();
  VkPhysicalDeviceVulkan13Features V13{
      TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES)};
  VkPhysicalDeviceVulkan12Features V12{
      TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), .pNext = &V13};
  VkPhysicalDeviceVulkan11Features V11{
      TYPE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES), .pNext = &V12};
  VkPhysicalDeviceFeatures2 Features{TYPE(PHYSICAL_DEVICE_FEATURES_2),
                                     .pNext = &V11};
  vkGetPhysicalDeviceFeatures2(Physical, &Features);
  float Priority = 1;
  VkDeviceQueueCreateInfo Queue{TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                .pQueuePriorities = &Priority};
  VkDeviceCreateInfo Info{TYPE(DEVICE_CREATE_INFO), .pNext = &Features,
                          .queueCreateInfoCount = 1,
                          .pQueueCreateInfos = &Queue};
  VkDevice Device{};
  check(vkCreateDevice(Physical, &Info, nullptr, &Device));
  return Device;
}

namespace {

class Runner : Recording {
public:
  void run(StringRef Shader, Job &J);

private:
  /// Lavapipe has one type of memory, which the host sees.
  VkDeviceMemory allocate(const VkMemoryRequirements &Needs) {
    return create(vkAllocateMemory,
                  {TYPE(MEMORY_ALLOCATE_INFO), .allocationSize = Needs.size});
  }

  void beginCommands();
  void waitForEarlierCommands();
  void createBuffer(Bound &B);
  void createImage(Bound &B);
  void createSampler(Bound &B);
  VkPipelineLayout bindDescriptors(VkPipelineBindPoint Point);
  void specialize();
  void addStages(ArrayRef<uint32_t> &Words);
  void dispatch(const Job &J, VkPipelineLayout Layout);
  void submitCommands();

  std::vector<VkPipelineShaderStageCreateInfo> Stages;
  std::vector<VkSpecializationMapEntry> Constants;
  std::vector<uint8_t> ConstantBytes;
  VkSpecializationInfo Specialization{};
};

} // namespace

void Runner::beginCommands() {
  VkCommandBufferAllocateInfo Info{
      TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
      .commandPool =
          create(vkCreateCommandPool, {TYPE(COMMAND_POOL_CREATE_INFO)}),
      .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(Device, &Info, &Commands));
  VkCommandBufferBeginInfo Begin{TYPE(COMMAND_BUFFER_BEGIN_INFO)};
  check(vkBeginCommandBuffer(Commands, &Begin));
}

void Runner::waitForEarlierCommands() {
  VkMemoryBarrier Barrier{
      TYPE(MEMORY_BARRIER), .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &Barrier, 0,
                       nullptr, 0, nullptr);
}

void Runner::createBuffer(Bound &B) {
  const Resource &R = B.Source;
  VkBuffer Buffer =
      create(vkCreateBuffer,
             {TYPE(BUFFER_CREATE_INFO), .size = R.Bytes.size(),
              // Transfers, and every kind of buffer that a shader reads.
              .usage = 2 * VK_BUFFER_USAGE_VERTEX_BUFFER_BIT - 1});
  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(Device, Buffer, &Needs);
  VkDeviceMemory Memory = allocate(Needs);
  check(vkBindBufferMemory(Device, Buffer, Memory, 0));
  check(vkMapMemory(Device, Memory, 0, VK_WHOLE_SIZE, 0, &B.Mapped));
  std::memcpy(B.Mapped, R.Bytes.data(), R.Bytes.size());
  B.Buffer = {Buffer, 0, R.Bytes.size()};
  if (R.Shape == Kind::Texels)
    B.Texels = create(vkCreateBufferView,
                      {TYPE(BUFFER_VIEW_CREATE_INFO), .buffer = Buffer,
                       .format = getFormat(R.Type), .range = VK_WHOLE_SIZE});
}

void Runner::createImage(Bound &B) {
  const Resource &R = B.Source;
  B.Image = create(
      vkCreateImage,
      {TYPE(IMAGE_CREATE_INFO),
       .flags = R.isCube() ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0U,
       .imageType = VkImageType(R.rank() - 1), .format = getFormat(R.Type),
       .extent = {R.Size[0], R.Size[1], R.Size[2]}, .mipLevels = R.Levels,
       .arrayLayers = R.Layers, .samples = VK_SAMPLE_COUNT_1_BIT,
       .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                VK_IMAGE_USAGE_TRANSFER_DST_BIT | getImageUsage(R)});
  VkMemoryRequirements Needs;
  vkGetImageMemoryRequirements(Device, B.Image, &Needs);
  check(vkBindImageMemory(Device, B.Image, allocate(Needs), 0));

  VkImageAspectFlags Aspect = R.Type.Holds == Format::Depth
                                  ? VK_IMAGE_ASPECT_DEPTH_BIT
                              : R.Class == 'd' ? VK_IMAGE_ASPECT_STENCIL_BIT
                                               : VK_IMAGE_ASPECT_COLOR_BIT;
  VkImageSubresourceRange Whole{Aspect, 0, R.Levels, 0, R.Layers};
  // The textures of Kind are in the order of Vulkan's view types.
  auto ViewType = VkImageViewType(int(R.Shape) - int(Kind::Texture1D));
  B.View.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
  B.View.imageView = create(vkCreateImageView,
                            {TYPE(IMAGE_VIEW_CREATE_INFO), .image = B.Image,
                             .viewType = ViewType, .format = getFormat(R.Type),
                             .subresourceRange = Whole});

  VkImageMemoryBarrier Barrier{TYPE(IMAGE_MEMORY_BARRIER),
                               .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                               .image = B.Image, .subresourceRange = Whole};
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                       VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                       nullptr, 1, &Barrier);
  for (unsigned L = 0; L < R.Levels; ++L)
    B.Levels.push_back(
        {.bufferOffset = R.levelOffset(L),
         .imageSubresource = {Aspect, L, 0, R.Layers},
         .imageExtent = {R.extent(0, L), R.extent(1, L), R.extent(2, L)}});
  vkCmdCopyBufferToImage(Commands, B.Buffer.buffer, B.Image,
                         VK_IMAGE_LAYOUT_GENERAL, R.Levels, B.Levels.data());
}

void Runner::createSampler(Bound &B) {
  const Resource &R = B.Source;
  VkFilter Filter = R.Linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  VkSamplerAddressMode Edge = R.Wrap ? VK_SAMPLER_ADDRESS_MODE_REPEAT
                                     : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  B.View.sampler =
      create(vkCreateSampler,
             {TYPE(SAMPLER_CREATE_INFO), .magFilter = Filter,
              .minFilter = Filter, .mipmapMode = VkSamplerMipmapMode(Filter),
              .addressModeU = Edge, .addressModeV = Edge, .addressModeW = Edge,
              .compareEnable = R.CompareLess, .compareOp = VK_COMPARE_OP_LESS,
              .maxLod = VK_LOD_CLAMP_NONE});
}

VkPipelineLayout Runner::bindDescriptors(VkPipelineBindPoint Point) {
  auto Described = make_filter_range(Resources, [](const Bound &B) {
    return !StringRef("vodk").contains(B.Source.Class);
  });
  std::vector<std::map<unsigned, VkDescriptorSetLayoutBinding>> Spaces(1);
  // A pool cannot be empty.
  std::vector<VkDescriptorPoolSize> Sizes{{VK_DESCRIPTOR_TYPE_SAMPLER, 1}};
  for (const Bound &B : Described) {
    const Resource &R = B.Source;
    Spaces.resize(std::max<size_t>(Spaces.size(), R.Space + 1));
    VkDescriptorSetLayoutBinding &Slot = Spaces[R.Space][R.Binding];
    if (Slot.descriptorCount != R.ArrayElement)
      fail("binding " + Twine(R.Binding) + " is given twice, or out of order");
    Slot = {R.Binding, getDescriptorType(R), R.ArrayElement + 1,
            R.Class == 'i' ? VK_SHADER_STAGE_FRAGMENT_BIT
                           : VK_SHADER_STAGE_ALL};
    Sizes.push_back({Slot.descriptorType, 1});
  }
  std::vector<VkDescriptorSetLayout> Layouts;
  for (const auto &Space : Spaces) {
    auto Slots = to_vector(make_second_range(Space));
    Layouts.push_back(create(vkCreateDescriptorSetLayout,
                             {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                              .bindingCount = uint32_t(Slots.size()),
                              .pBindings = Slots.data()}));
  }

  uint32_t Count = Layouts.size();
  VkDescriptorSetAllocateInfo Info{
      TYPE(DESCRIPTOR_SET_ALLOCATE_INFO),
      .descriptorPool =
          create(vkCreateDescriptorPool,
                 {TYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = Count,
                  .poolSizeCount = uint32_t(Sizes.size()),
                  .pPoolSizes = Sizes.data()}),
      .descriptorSetCount = Count, .pSetLayouts = Layouts.data()};
  std::vector<VkDescriptorSet> Sets(Count);
  check(vkAllocateDescriptorSets(Device, &Info, Sets.data()));
  for (const Bound &B : Described) {
    VkWriteDescriptorSet Write{TYPE(WRITE_DESCRIPTOR_SET),
                               .dstSet = Sets[B.Source.Space],
                               .dstBinding = B.Source.Binding,
                               .dstArrayElement = B.Source.ArrayElement,
                               .descriptorCount = 1,
                               .descriptorType = getDescriptorType(B.Source),
                               .pImageInfo = &B.View,
                               .pBufferInfo = &B.Buffer,
                               .pTexelBufferView = &B.Texels};
    vkUpdateDescriptorSets(Device, 1, &Write, 0, nullptr);
  }
  VkPipelineLayout Layout =
      create(vkCreatePipelineLayout,
             {TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = Count,
              .pSetLayouts = Layouts.data()});
  vkCmdBindDescriptorSets(Commands, Point, Layout, 0, Count, Sets.data(), 0,
                          nullptr);
  return Layout;
}

void Runner::specialize() {
  for (const Bound &B : Resources) {
    const Resource &R = B.Source;
    if (R.Class != 'k')
      continue;
    Constants.push_back(
        {R.Register, uint32_t(ConstantBytes.size()), R.Bytes.size()});
    append_range(ConstantBytes, R.Bytes);
  }
  Specialization = {uint32_t(Constants.size()), Constants.data(),
                    ConstantBytes.size(), ConstantBytes.data()};
}

/// Takes one module from \p Words, and adds a stage for each entry point.
void Runner::addStages(ArrayRef<uint32_t> &Words) {
  constexpr uint32_t Magic = 0x07230203, HeaderWords = 5, OpEntryPoint = 15;
  if (Words.size() < HeaderWords || Words.front() != Magic)
    fail("the shader is not SPIR-V");
  size_t End = HeaderWords, First = Stages.size();
  for (; End < Words.size() && Words[End] != Magic; End += Words[End] >> 16) {
    if (!(Words[End] >> 16) || End + (Words[End] >> 16) > Words.size())
      fail("the module is cut short");
    // Vulkan's bits are in the order of SPIR-V's execution models.
    if ((Words[End] & 0xffff) == OpEntryPoint)
      Stages.push_back(
          {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
           .stage = VkShaderStageFlagBits(1U << Words[End + 1]),
           .pName = reinterpret_cast<const char *>(&Words[End + 3]),
           .pSpecializationInfo = &Specialization});
  }
  VkShaderModule Module = create(vkCreateShaderModule,
                                 {TYPE(SHADER_MODULE_CREATE_INFO),
                                  .codeSize = 4 * End, .pCode = Words.data()});
  for (VkPipelineShaderStageCreateInfo &Stage : drop_begin(Stages, First))
    Stage.module = Module;
  Words = Words.drop_front(End);
}

void Runner::dispatch(const Job &J, VkPipelineLayout Layout) {
  const auto *Main = find_if(ArrayRef(Stages), [](const auto &Stage) {
    return Stage.stage == VK_SHADER_STAGE_COMPUTE_BIT &&
           StringRef(Stage.pName) == "main";
  });
  if (Main == ArrayRef(Stages).end())
    fail("the job has no DRAW, and the module no compute shader 'main'");
  VkComputePipelineCreateInfo Info{TYPE(COMPUTE_PIPELINE_CREATE_INFO),
                                   .stage = *Main, .layout = Layout};
  VkPipeline Pipeline{};
  check(vkCreateComputePipelines(Device, {}, 1, &Info, nullptr, &Pipeline));
  vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Pipeline);
  vkCmdDispatch(Commands, J.Groups[0], J.Groups[1], J.Groups[2]);
}

void Runner::submitCommands() {
  check(vkEndCommandBuffer(Commands));
  VkQueue Queue{};
  vkGetDeviceQueue(Device, 0, 0, &Queue);
  VkSubmitInfo Info{TYPE(SUBMIT_INFO), .commandBufferCount = 1,
                    .pCommandBuffers = &Commands};
  check(vkQueueSubmit(Queue, 1, &Info, {}));
  check(vkQueueWaitIdle(Queue));
}

void Runner::run(StringRef Shader, Job &J) {
  Device = createDevice();
  beginCommands();
  for (Resource &R : J.Resources) {
    Bound &B = Resources.emplace_back(Bound{R});
    createBuffer(B);
    if (R.isTexture())
      createImage(B);
    if (R.Shape == Kind::Sampler || R.Combined)
      createSampler(B);
  }
  specialize();
  ArrayRef Words(reinterpret_cast<const uint32_t *>(Shader.data()),
                 Shader.size() / 4);
  do
    addStages(Words);
  while (!Words.empty());
  waitForEarlierCommands();
  if (J.Drawn)
    recordDraw(*this, *J.Drawn, Stages,
               bindDescriptors(VK_PIPELINE_BIND_POINT_GRAPHICS));
  else
    dispatch(J, bindDescriptors(VK_PIPELINE_BIND_POINT_COMPUTE));
  waitForEarlierCommands();
  for (const Bound &B : Resources)
    if (B.Image)
      vkCmdCopyImageToBuffer(Commands, B.Image, VK_IMAGE_LAYOUT_GENERAL,
                             B.Buffer.buffer, B.Levels.size(), B.Levels.data());
  submitCommands();
  for (const Bound &B : Resources)
    std::memcpy(B.Source.Bytes.data(), B.Mapped, B.Source.Bytes.size());
}

int main(int Argc, char **Argv) {
  return runTool(Argc, Argv,
                 [](StringRef Shader, Job &J) { Runner().run(Shader, J); });
}
