add_library(tools_common STATIC partition.c)
target_include_directories(tools_common PUBLIC .)
target_link_libraries(tools_common PUBLIC engine_cards)

add_subdirectory(book)
add_subdirectory(undercut)
