add_executable(parlor_book main.c planner.c proof.c writer.c)
target_link_libraries(parlor_book PRIVATE tools_common)
