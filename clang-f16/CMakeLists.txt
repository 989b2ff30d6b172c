add_executable(clang-f16 main.cpp)
f16_configure_target(clang-f16 f16Driver f16Tooling)
add_dependencies(clang-f16 f16Headers)

foreach(Name clang-f16++ clang-f16-dxc)
  add_custom_command(TARGET clang-f16 POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E create_symlink clang-f16 ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${Name})
endforeach()
