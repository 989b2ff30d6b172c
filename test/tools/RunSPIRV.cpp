//===- RunSPIRV.cpp - Runs a compute shader on lavapipe -------------------===//
//
// Job.h has the command line. The process does one dispatch and ends, so it
// destroys nothing that it creates.
//
//===----------------------------------------------------------------------===//

#include "Job.h"
#include "llvm/ADT/STLExtras.h"
#include <cstring>
#include <deque>
#include <map>
#include <vulkan/vulkan.h>

using namespace llvm;
using namespace f16::test;

#define TYPE(Name) .sType = VK_STRUCTURE_TYPE_##Name

static void check(VkResult Result) {
  if (Result != VK_SUCCESS)
    fail("Vulkan error " + Twine(Result));
}

static VkFormat getFormat(const Format &Type) {
  // The formats of one width differ by constant steps in lanes and encoding.
  unsigned Lanes = Type.Lanes - 1;
  if (Type.Holds == Format::Depth)
    return VK_FORMAT_D32_SFLOAT;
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

/// A resource on the device. A texture's bytes pass through its buffer.
struct Bound {
  Resource &Source;
  void *Mapped = nullptr;
  VkDescriptorBufferInfo Buffer{};
  VkBufferView Texels{};
  VkImage Image{};
  VkDescriptorImageInfo View{};
  std::vector<VkBufferImageCopy> Levels{};
};

class Runner {
public:
  void run(StringRef Shader, Job &J);

private:
  template <typename Info, typename Object>
  Object create(VkResult (*Create)(VkDevice, const Info *,
                                   const VkAllocationCallbacks *, Object *),
                const Info &Description) {
    Object Result{};
    check(Create(Device, &Description, nullptr, &Result));
    return Result;
  }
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
  VkPipelineLayout bindDescriptors();
  void bindPipeline(StringRef Shader, VkPipelineLayout Layout);
  void submitCommands();

  VkDevice Device = createDevice();
  VkCommandBuffer Commands{};
  std::deque<Bound> Resources;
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
              // Transfers, and every kind of buffer that a descriptor can name.
              .usage = 2 * VK_BUFFER_USAGE_STORAGE_BUFFER_BIT - 1});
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
       .usage = VkImageUsageFlags(
           VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
           (R.Class == 'u' ? VK_IMAGE_USAGE_STORAGE_BIT
                           : VK_IMAGE_USAGE_SAMPLED_BIT))});
  VkMemoryRequirements Needs;
  vkGetImageMemoryRequirements(Device, B.Image, &Needs);
  check(vkBindImageMemory(Device, B.Image, allocate(Needs), 0));

  VkImageAspectFlags Aspect = R.Type.Holds == Format::Depth
                                  ? VK_IMAGE_ASPECT_DEPTH_BIT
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

VkPipelineLayout Runner::bindDescriptors() {
  std::vector<std::map<unsigned, VkDescriptorSetLayoutBinding>> Spaces(1);
  std::vector<VkDescriptorPoolSize> Sizes;
  for (const Bound &B : Resources) {
    const Resource &R = B.Source;
    Spaces.resize(std::max<size_t>(Spaces.size(), R.Space + 1));
    VkDescriptorSetLayoutBinding &Slot = Spaces[R.Space][R.Binding];
    if (Slot.descriptorCount != R.ArrayElement)
      fail("binding " + Twine(R.Binding) + " is given twice, or out of order");
    Slot = {R.Binding, getDescriptorType(R), R.ArrayElement + 1,
            VK_SHADER_STAGE_COMPUTE_BIT};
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
  for (const Bound &B : Resources) {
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
  vkCmdBindDescriptorSets(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Layout, 0,
                          Count, Sets.data(), 0, nullptr);
  return Layout;
}

void Runner::bindPipeline(StringRef Shader, VkPipelineLayout Layout) {
  if (!Shader.starts_with("\x03\x02\x23\x07"))
    fail("the shader is not SPIR-V");
  VkShaderModule Module =
      create(vkCreateShaderModule,
             {TYPE(SHADER_MODULE_CREATE_INFO), .codeSize = Shader.size(),
              .pCode = reinterpret_cast<const uint32_t *>(Shader.data())});
  VkComputePipelineCreateInfo Info{
      TYPE(COMPUTE_PIPELINE_CREATE_INFO),
      .stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = Module,
                .pName = "main"},
      .layout = Layout};
  VkPipeline Pipeline{};
  check(vkCreateComputePipelines(Device, {}, 1, &Info, nullptr, &Pipeline));
  vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Pipeline);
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
  beginCommands();
  for (Resource &R : J.Resources) {
    Bound &B = Resources.emplace_back(Bound{R});
    createBuffer(B);
    if (R.isTexture())
      createImage(B);
    else if (R.Shape == Kind::Sampler)
      createSampler(B);
  }
  bindPipeline(Shader, bindDescriptors());
  waitForEarlierCommands();
  vkCmdDispatch(Commands, J.Groups[0], J.Groups[1], J.Groups[2]);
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
