add_executable(clang-f16 main.cpp)
f16_configure_target(clang-f16 f16Driver f16Tooling)
add_dependencies(clang-f16 f16Headers)

foreach(Name clang-f16++ clang-f16-dxc)
  add_custom_command(TARGET clang-f16 POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E create_symlink clang-f16 ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${Name})
endforeach()

add_executable(clang-f16-launcher launcher.c)
target_include_directories(clang-f16-launcher PRIVATE ${PROJECT_BINARY_DIR}/lib/Basic)
target_compile_options(clang-f16-launcher PRIVATE
  -Wall -Wextra $<$<BOOL:${CLANG_F16_WERROR}>:-Werror>)
# Renewed with the program, since ccache goes by the time of the file it runs.
add_dependencies(clang-f16-launcher clang-f16)
set_target_properties(clang-f16-launcher PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
  LINK_DEPENDS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang-f16)
