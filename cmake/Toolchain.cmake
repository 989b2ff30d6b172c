# Finds the packaged Clang and LLVM, and defines f16Settings: the flags and
# libraries that all of the project's C++ shares.

# LLVM's version file rejects a request for plain "22".
find_package(LLVM 22.1 CONFIG QUIET HINTS /usr/lib/llvm-22)
find_library(CLANG_CPP_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
# The driver borrows this program's resource directory, assembler and tools.
find_program(STOCK_CLANG clang PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
if(NOT LLVM_FOUND OR NOT CLANG_CPP_LIBRARY OR NOT STOCK_CLANG)
  message(FATAL_ERROR "Clang and LLVM 22 were not found. utils/build installs "
                      "them; utils/packages lists the Debian packages.")
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE -O2)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Other packages put headers in LLVM's include folder, and libc++abi's cxxabi.h
# there would hide the standard library's. So only these folders are offered.
set(LLVMHeaders ${PROJECT_BINARY_DIR}/llvm-include)
file(MAKE_DIRECTORY ${LLVMHeaders})
foreach(Folder clang clang-c clang-tidy llvm llvm-c)
  file(CREATE_LINK ${LLVM_INCLUDE_DIR}/${Folder} ${LLVMHeaders}/${Folder} SYMBOLIC)
endforeach()

add_library(f16Settings INTERFACE)
target_include_directories(f16Settings INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(f16Settings SYSTEM INTERFACE ${LLVMHeaders})
# NDEBUG in every build: it changes the layout of classes in Clang's headers,
# and the packaged libraries were built with it.
target_compile_definitions(f16Settings INTERFACE NDEBUG)
# -fPIC for programs too, so that they and the plugin share one PCH.
target_compile_options(f16Settings INTERFACE
  -fPIC -fno-exceptions -fvisibility-inlines-hidden -Wall -Wextra
  $<$<BOOL:${CLANG_F16_WERROR}>:-Werror>)
target_link_libraries(f16Settings INTERFACE LLVM)

# The runtime is shared, so that a stock program can preload it for the plugin.
if(CLANG_F16_SANITIZE)
  execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND ${STOCK_CLANG} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET SANITIZER_RUNTIME PARENT_PATH RuntimeFolder)
  set(Sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(f16Settings INTERFACE ${Sanitizers} -gline-tables-only)
  target_link_options(f16Settings INTERFACE
    ${Sanitizers} -shared-libsan LINKER:-rpath,${RuntimeFolder})
endif()
