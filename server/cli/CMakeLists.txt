file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(parlor ${sources})
target_link_libraries(parlor PRIVATE api PkgConfig::sodium)
set_target_properties(parlor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
