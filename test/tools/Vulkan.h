//===- Vulkan.h - What run-spirv's files share ------------------*- C++ -*-===//
//
// The process runs one job and ends, so it destroys nothing that it creates.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_TEST_TOOLS_VULKAN_H
#define CLANG_F16_TEST_TOOLS_VULKAN_H

#include "Job.h"
#include "llvm/ADT/ArrayRef.h"
#include <deque>
#include <vulkan/vulkan.h>

#define TYPE(Name) .sType = VK_STRUCTURE_TYPE_##Name

namespace f16::test {

void check(VkResult Result);
VkFormat getFormat(const Format &Type);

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

/// A device, and the commands that are being recorded for it.
struct Recording {
  template <typename Info, typename Object>
  Object create(VkResult (*Create)(VkDevice, const Info *,
                                   const VkAllocationCallbacks *, Object *),
                const Info &Description) const {
    Object Result{};
    check(Create(Device, &Description, nullptr, &Result));
    return Result;
  }

  VkDevice Device{};
  VkCommandBuffer Commands{};
  std::deque<Bound> Resources;
};

/// Records a render pass with the one draw that \p How describes.
void recordDraw(const Recording &To, const Draw &How,
                llvm::ArrayRef<VkPipelineShaderStageCreateInfo> Stages,
                VkPipelineLayout Layout);

} // namespace f16::test

#endif
