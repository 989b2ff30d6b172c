add_library(f16ShaderJob STATIC Job.cpp)
f16_configure_target(f16ShaderJob)

add_executable(run-dxil
  RunDXIL.cpp ModelArithmetic.cpp ModelResources.cpp ModelStages.cpp
  ModelTextures.cpp)
f16_configure_target(run-dxil f16ShaderJob)
add_dependencies(test-depends run-dxil)

add_executable(run-steps RunSteps.cpp)
f16_configure_target(run-steps f16Shader)
add_dependencies(test-depends run-steps)

add_executable(model-ptx ModelPTX.cpp ${PROJECT_SOURCE_DIR}/unittests/Lowering/GPUModel.cpp)
target_include_directories(model-ptx PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/unittests)
f16_configure_target(model-ptx f16Lowering)
add_dependencies(test-depends model-ptx)

find_package(Vulkan)
if(Vulkan_FOUND)
  add_executable(run-spirv RunSPIRV.cpp VulkanDraw.cpp)
  f16_configure_target(run-spirv f16ShaderJob Vulkan::Vulkan)
  # Vulkan's structs are meant to be left zero where they are not named.
  set_source_files_properties(RunSPIRV.cpp VulkanDraw.cpp PROPERTIES
    COMPILE_OPTIONS -Wno-missing-field-initializers)
  add_dependencies(test-depends run-spirv)
endif()
