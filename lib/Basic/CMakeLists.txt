f16_add_library(Basic ${CLANG_CPP_LIBRARY})

# In a header rather than on the command line, which must match the PCH's.
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/Configuration.h CONTENT [[
#define CLANG_F16_VERSION "@PROJECT_VERSION@"
#define CLANG_F16_STOCK_CLANG "@STOCK_CLANG@"
]])
target_include_directories(f16Basic PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
