add_check_tests(engine_cards)

# These tests run tools. Each has a target of its name, by which `./dev test PATTERN` builds its tool.

# The two smallest books are searched out again, compared with those in use, and proved optimal.
foreach(size 1 2)
  add_test(NAME engine/cards/book_${size}_test
           COMMAND sh -ec [["$0" write $1 $1.book; cmp $1.book "$2/$1.book"; "$0" prove $1]]
                   $<TARGET_FILE:parlor_book> ${size} ${PROJECT_SOURCE_DIR}/engine/cards/book)
  add_custom_target(engine_cards_book_${size}_test DEPENDS parlor_book)
endforeach()

# The search fails unless it plays each deck for less than `thrifty` does.
add_test(NAME engine/cards/undercut_test COMMAND parlor_undercut 2 9 1 2 3)
add_custom_target(engine_cards_undercut_test DEPENDS parlor_undercut)
