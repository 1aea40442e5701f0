add_executable(parlor_undercut main.c haggler.c)
target_link_libraries(parlor_undercut PRIVATE tools_common)
