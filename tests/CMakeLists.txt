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

# One throwaway PostgreSQL cluster runs for as long as the tests that need it.
set(cluster ${PROJECT_BINARY_DIR}/postgres)
foreach(step start stop)
  add_test(NAME postgres/${step}
           COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/api/support/cluster.js ${step} ${cluster})
endforeach()
set_tests_properties(postgres/start PROPERTIES FIXTURES_SETUP postgres)
set_tests_properties(postgres/stop PROPERTIES FIXTURES_CLEANUP postgres)

# add_test_on_postgres(NAME COMMAND word...)
#
# Adds the test NAME@postgres, whose new stores are databases in that cluster.
function(add_test_on_postgres name)
  add_test(NAME ${name}@postgres ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name}@postgres PROPERTIES FIXTURES_REQUIRED postgres TIMEOUT 600
                       ENVIRONMENT "TEST_BINARY=$<TARGET_FILE:parlor>;TEST_POSTGRES=${cluster}")
endfunction()

# The same, as NAME@pooled, through PgBouncer in transaction mode.
function(add_test_behind_pooler name)
  add_test(NAME ${name}@pooled ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name}@pooled PROPERTIES FIXTURES_REQUIRED postgres TIMEOUT 600 ENVIRONMENT
                       "TEST_BINARY=$<TARGET_FILE:parlor>;TEST_POSTGRES=${cluster};TEST_POOLED=1")
endfunction()

file(GLOB lists CONFIGURE_DEPENDS common/CMakeLists.txt engine/*/CMakeLists.txt
     server/*/CMakeLists.txt bench/*/CMakeLists.txt fuzz/CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

# Each *.test.js drives the real binary, under Node's test runner. The API's tests run on
# both stores, but for those that never touch one, and so do those of tests/operations that can.
set(on_both_stores "^api/|^limits/races$|^operations/(formats|postgres|refusals|stopping)$")
set(without_store api/garden api/garden-example api/garden-records api/garden-rulebook api/bot api/command-line api/document api/requests
    api/cards api/dice api/dice-language api/failed-jobs api/mcp api/dice-programs)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.js)
foreach(script IN LISTS scripts)
  string(REPLACE .test.js "" name ${script})
  set(command node --test --test-reporter=spec tests/${script})
  if(NOT name STREQUAL operations/postgres)
    add_test(NAME ${name} COMMAND ${command} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600
                         ENVIRONMENT TEST_BINARY=$<TARGET_FILE:parlor>)
  endif()
  if(name MATCHES ${on_both_stores} AND NOT name IN_LIST without_store)
    add_test_on_postgres(${name} COMMAND ${command})
  endif()
endforeach()

# Never built here: it tells the linter how the manual's examples are compiled.
set(examples ${PROJECT_SOURCE_DIR}/docs/examples)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${examples}/*.c)
add_library(examples OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(examples PRIVATE ${examples}/fourth-game/engine/include
                           ${examples}/fourth-game/server/api)
target_link_libraries(examples PRIVATE api_core)

# Each install rewrites a manifest in the build folder.
set_tests_properties(install/library install/package PROPERTIES RESOURCE_LOCK install)
if(PARLOR_SANITIZE) # these build programs of their own, or check the files that users get
  set_tests_properties(docs/new-game docs/typescript operations/image
                       install/library install/package PROPERTIES DISABLED ON)
  # The page makes no call that the API's own tests do not, and a browser is slow.
  list(FILTER scripts INCLUDE REGEX "^browser/")
  list(FILTER scripts EXCLUDE REGEX "^browser/shell")
  list(TRANSFORM scripts REPLACE "\\.test\\.js$" "")
  set_tests_properties(${scripts} PROPERTIES DISABLED ON)
endif()
if(NOT PARLOR_SANITIZE STREQUAL thread)
  set_tests_properties(limits/suppressions PROPERTIES DISABLED ON)
endif()
