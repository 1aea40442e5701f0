# Each C file here is a target. `./dev fuzz` links it with libFuzzer; any other build makes it a
# test that runs the inputs in seeds/.
add_subdirectory(harness)

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_harness)
  if(PARLOR_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_replay)
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}.txt)
  endif()
endforeach()

if(PARLOR_SANITIZE MATCHES fuzzer)
  target_link_libraries(fuzz_records PRIVATE fuzz_json_mutator)
  target_link_libraries(fuzz_requests PRIVATE fuzz_json_mutator)
endif()
