foreach(Folder Basic Sema Numerics Lowering Shader HLSL Frontend Nvcc Tooling Driver Headers Plugin)
  add_subdirectory(${Folder})
endforeach()
