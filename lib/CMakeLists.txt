foreach(Folder Basic Sema Numerics Lowering Sanitizer Shader HLSL Frontend Nvcc Tooling Driver Headers Plugin)
  add_subdirectory(${Folder})
endforeach()
