foreach(Folder Basic Sema Numerics Lowering Shader Frontend Tooling Driver Headers Plugin)
  add_subdirectory(${Folder})
endforeach()
