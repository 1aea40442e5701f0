add_executable(parlor_undercut main.c haggler.c)
target_link_libraries(parlor_undercut PRIVATE engine_cards)
