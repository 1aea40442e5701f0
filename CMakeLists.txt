cmake_minimum_required(VERSION 3.25)
project(parlor VERSION 2.0.0 LANGUAGES C
        DESCRIPTION "A game server for Karensansui, card guessing and dice odds")

option(PARLOR_TESTS "Build the tests and benchmarks, which need Check" OFF)
option(PARLOR_WERROR "Treat warnings as errors" OFF)
set(PARLOR_SANITIZE "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE PARLOR_VERSION="${PROJECT_VERSION}")
add_compile_options(
  -Wall -Wextra -Wconversion -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla
  $<IF:$<C_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow> # allows `problem *problem`
  -Werror=implicit-function-declaration # or a library's pointer is cut to an int
  -Wno-missing-field-initializers -fstack-protector-strong -fno-semantic-interposition
  -ffp-contract=off # a fused multiply-add would make results depend on the processor
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_link_options(LINKER:-z,relro,-z,now)
if(PARLOR_WERROR)
  add_compile_options(-Werror)
endif()
if(PARLOR_SANITIZE)
  add_compile_options(-fsanitize=${PARLOR_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O1 -g1) # far quicker to compile
  add_link_options(-fsanitize=${PARLOR_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

include(cmake/Layer.cmake)
include(cmake/Embed.cmake)

add_subdirectory(common)
add_subdirectory(engine)
add_subdirectory(server)
add_subdirectory(tools)

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(PARLOR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
