configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# Everything that the lit suite runs. Test tools add themselves to it.
add_custom_target(test-depends)
add_dependencies(test-depends clang-f16 clang-f16-launcher clang-f16-plugin)
if(TARGET unittests)
  add_dependencies(test-depends unittests)
endif()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/tools/CMakeLists.txt)
  add_subdirectory(tools EXCLUDE_FROM_ALL)
endif()
