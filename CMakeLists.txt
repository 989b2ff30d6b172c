cmake_minimum_required(VERSION 3.25)

# The matching Clang builds this project several times faster than GCC does.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER NAMES clang++-22 c++)
endif()
if(NOT DEFINED CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  find_program(CMAKE_C_COMPILER NAMES clang-22 cc)
endif()

project(clang-f16 VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "The half-precision compiler")

option(BUILD_TESTING "Define the test targets" ON)
option(CLANG_F16_WERROR "Treat warnings as errors" OFF)
option(CLANG_F16_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Toolchain)
include(AddLibrary)

add_subdirectory(lib)
add_subdirectory(clang-f16)
if(BUILD_TESTING)
  add_subdirectory(unittests)
  add_subdirectory(test)
  add_subdirectory(utils/elementary)
endif()
include(Install)
