pkg_check_modules(check REQUIRED IMPORTED_TARGET check)

add_subdirectory(support)

# add_check_tests(LAYER...)
#
# Makes a program and a test of each *_test.c in the current folder. The folder's other C files
# are helpers that all of them share.
function(add_check_tests)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  string(MAKE_C_IDENTIFIER ${folder} prefix)
  set(libraries ${ARGN} test_support)

  file(GLOB helpers CONFIGURE_DEPENDS *.c)
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
  if(helpers)
    add_library(${prefix}_helpers STATIC ${helpers})
    target_include_directories(${prefix}_helpers PUBLIC .)
    target_link_libraries(${prefix}_helpers PUBLIC ${libraries})
    set(libraries ${prefix}_helpers)
  endif()

  file(GLOB tests CONFIGURE_DEPENDS *_test.c)
  foreach(test IN LISTS tests)
    cmake_path(GET test STEM name)
    add_executable(${prefix}_${name} ${test})
    target_link_libraries(${prefix}_${name} PRIVATE ${libraries})
    add_test(NAME ${folder}/${name} COMMAND ${prefix}_${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  endforeach()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS common/CMakeLists.txt engine/*/CMakeLists.txt
     server/*/CMakeLists.txt bench/*/CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

# Each *.test.js drives the real binary, under Node's test runner.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.js)
foreach(script IN LISTS scripts)
  string(REPLACE .test.js "" name ${script})
  add_test(NAME ${name} COMMAND node --test --test-reporter=spec tests/${script}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TEST_BINARY=$<TARGET_FILE:parlor> TIMEOUT 600)
endforeach()
