find_package(GTest CONFIG)
if(NOT GTest_FOUND)
  message(STATUS "GoogleTest was not found, so there is no unittests target")
  return()
endif()

file(GLOB_RECURSE Sources CONFIGURE_DEPENDS *.cpp)
add_executable(unittests EXCLUDE_FROM_ALL ${Sources})
set_target_properties(unittests PROPERTIES OUTPUT_NAME f16-unittests)
target_include_directories(unittests PRIVATE . ${PROJECT_SOURCE_DIR}/lib)
f16_configure_target(unittests f16Driver f16Tooling GTest::gmock GTest::gtest)
add_dependencies(unittests f16Headers)

add_custom_target(exhaustive USES_TERMINAL VERBATIM
  COMMAND unittests --gtest_also_run_disabled_tests --gtest_filter=*Exhaustive*)
