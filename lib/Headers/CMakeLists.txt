# Lays the headers out as an installation has them; see headerDirectory().
file(GLOB_RECURSE Headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h *.def c++/*)
foreach(Header ${Headers})
  set(Copy ${PROJECT_BINARY_DIR}/lib/clang-f16/include/${Header})
  add_custom_command(OUTPUT ${Copy} DEPENDS ${Header} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${Header} ${Copy})
  list(APPEND Copies ${Copy})
endforeach()

# The sanitizer's runtime is compiled for each module that needs it.
foreach(Source device.c host.c options.h stack.h)
  set(Original ${PROJECT_SOURCE_DIR}/lib/Sanitizer/Runtime/${Source})
  set(Copy ${PROJECT_BINARY_DIR}/lib/clang-f16/include/__f16/sanitizer/${Source})
  add_custom_command(OUTPUT ${Copy} DEPENDS ${Original} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${Original} ${Copy})
  list(APPEND Copies ${Copy})
endforeach()

# hlsl.h with its macros expanded, for each set of the three settings that it tests.
set(Expanded ${PROJECT_BINARY_DIR}/lib/clang-f16/include/hlsl/expanded)
file(MAKE_DIRECTORY ${Expanded})
foreach(Vulkan 0 1)
  foreach(Portable 0 1)
    foreach(Native 0 1)
      set(Output ${Expanded}/${Vulkan}${Portable}${Native}.h)
      add_custom_command(OUTPUT ${Output} DEPENDS ${Headers} VERBATIM
        COMMAND ${STOCK_CLANG} -E -P -undef -x c++ ${CMAKE_CURRENT_SOURCE_DIR}/hlsl.h -o ${Output}
                -D__F16_VULKAN=${Vulkan} -D__F16_PORTABLE=${Portable} -D__F16_16_BIT=${Native})
      list(APPEND Copies ${Output})
    endforeach()
  endforeach()
endforeach()
add_custom_target(f16Headers DEPENDS ${Copies})
