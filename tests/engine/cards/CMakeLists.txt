add_check_tests(engine_cards)

# The two smallest books are searched out again, compared with those in use, and proved optimal.
foreach(size 1 2)
  add_test(NAME engine/cards/book_${size}
           COMMAND sh -ec [["$0" write $1 $1.book; cmp $1.book "$2/$1.book"; "$0" prove $1]]
                   $<TARGET_FILE:parlor_book> ${size} ${PROJECT_SOURCE_DIR}/engine/cards/book)
endforeach()
