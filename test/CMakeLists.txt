configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
file(CREATE_LINK ${LLVM_TOOLS_BINARY_DIR}/lit ${CMAKE_CURRENT_BINARY_DIR}/lit SYMBOLIC)

# Everything that the lit suite runs. Test tools add themselves to it.
add_custom_target(test-depends)
add_dependencies(test-depends clang-f16 clang-f16-launcher clang-f16-plugin)
if(TARGET unittests)
  add_dependencies(test-depends unittests)
  configure_file(Unit/lit.site.cfg.py.in Unit/lit.site.cfg.py @ONLY)
endif()

add_subdirectory(tools EXCLUDE_FROM_ALL)

add_custom_target(check USES_TERMINAL VERBATIM
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${PROJECT_BINARY_DIR})
add_dependencies(check test-depends)
